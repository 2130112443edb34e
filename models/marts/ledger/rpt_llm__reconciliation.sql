{% set covered = 'is_covered' %}

with compared as (
    select
        month_start,
        provider,
        model,
        bool_or(is_covered) as is_covered,
        bool_or(is_covered and is_billed) as is_billed,
        bool_or(is_covered and is_logged) as is_logged,
        -- Tokens explain a variance only if every billed day has them.
        bool_or(has_billed_tokens) and bool_and(has_billed_tokens or billed_cost = 0) as has_billed_tokens,
        {% for amount in ['billed_cost', 'ledger_cost', 'ledger_prompt_cost', 'ledger_fee_cost'] %}
            {{ llm_sum(amount, where=covered) }} as {{ amount }},
        {% endfor %}
        {% for count in [
            'billed_input_tokens', 'billed_output_tokens', 'logged_input_tokens', 'logged_output_tokens',
        ] %}
            {{ llm_count(count, where=covered) }} as {{ count }},
        {% endfor %}
        {{ llm_money('sum(logged_cost) filter (where is_covered)') }} as logged_cost,
        {{ llm_count('calls_without_usage') }} as calls_without_usage,
        {{ llm_sum('ledger_cost', where='not is_covered') }} as uncovered_cost,
        -- A bill that stops before the month's end may have only part of its last day.
        {{ llm_sum('ledger_cost - billed_cost', where="period = 'day' and bill_date = last_billed_day
            and last_billed_day < last_day(month_start) and ledger_cost > billed_cost") }} as last_day_excess
    from {{ ref('int_llm__bill_comparison') }}
    group by month_start, provider, model
),

accepted as (
    select
        variances.month as month_start,
        coalesce(spellings.provider, variances.provider) as provider,
        coalesce(names.model, '(all)') as model,
        {{ llm_sum('variances.amount') }} as accepted_amount
    from {{ ref('stg_llm__accepted_variances') }} as variances
    left join {{ llm_seed('llm_provider_aliases') }} as spellings on variances.provider = spellings.alias
    left join {{ ref('int_llm__model_names') }} as names
        on variances.provider = names.logged_provider and variances.model = names.logged_model
    group by all
),

measured as (
    select
        compared.*,
        accepted.accepted_amount,
        {{ llm_money('compared.ledger_cost - compared.billed_cost') }} as variance,
        {{ llm_money('greatest(
            cast(abs(compared.billed_cost) as decimal(28, 12))
            * cast(' ~ llm_number_setting('llm_reconciliation_tolerance') ~ ' as decimal(12, 6)),
            ' ~ llm_number_setting('llm_reconciliation_floor') ~ '
        )') }} as allowed_variance,
        compared.logged_input_tokens - compared.billed_input_tokens as extra_input_tokens,
        compared.logged_output_tokens - compared.billed_output_tokens as extra_output_tokens,
        compared.billed_input_tokens + compared.billed_output_tokens as billed_tokens,
        compared.ledger_cost - compared.ledger_prompt_cost - compared.ledger_fee_cost as ledger_output_cost,
        bool_or(compared.has_billed_tokens) over (partition by compared.month_start, compared.provider)
            as bill_has_tokens
    from compared
    left join accepted
        on compared.month_start = accepted.month_start
        and compared.provider = accepted.provider
        and compared.model = accepted.model
),

split as (
    select
        *,
        case
            when not is_covered or model = '(other)' then null
            when bill_has_tokens and not (is_billed and is_logged) then variance
            -- Extra tokens at the ledger's own average rates or, where it has none, at the bill's.
            when has_billed_tokens then {{ llm_rounded("coalesce(
                case when extra_input_tokens = 0 then 0
                    else extra_input_tokens
                    * " ~ llm_ratio('nullif(ledger_prompt_cost, 0)', 'logged_input_tokens') ~ " end
                + case when extra_output_tokens = 0 then 0
                    else extra_output_tokens * " ~ llm_ratio('ledger_output_cost', 'logged_output_tokens') ~ " end,
                (extra_input_tokens + extra_output_tokens) * " ~ llm_ratio('billed_cost', 'billed_tokens') ~ ",
                cast(variance as double)
            )") }}
        end as usage_variance
    from measured
)

select
    month_start,
    provider,
    model,
    case when is_covered then billed_cost end as billed_cost,
    case when has_billed_tokens then billed_tokens end as billed_tokens,
    logged_cost,
    logged_input_tokens + logged_output_tokens as logged_tokens,
    calls_without_usage,
    ledger_cost,
    case when is_covered then variance end as variance,
    {{ llm_ratio('variance', 'billed_cost') }} as variance_rate,
    usage_variance,
    {{ llm_money('variance - usage_variance') }} as price_variance,
    case
        when variance = 0 or model = '(other)' then null
        when not is_logged then 'unlogged_usage'
        when not is_billed then 'overlogged_usage'
        when abs(variance - usage_variance) > abs(usage_variance) then 'price_mismatch'
        when usage_variance < 0 then 'unlogged_usage'
        when usage_variance > 0 then 'overlogged_usage'
    end as cause,
    uncovered_cost,
    accepted_amount,
    case
        when not is_covered then 'pending'
        when abs(variance) <= allowed_variance then 'ok'
        when abs(variance - accepted_amount) <= allowed_variance then 'accepted'
        when abs(variance - coalesce(accepted_amount, 0) - last_day_excess) <= allowed_variance then 'pending'
        else 'breach'
    end as status
from split
