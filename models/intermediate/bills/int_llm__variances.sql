with compared as (
    select
        month_start,
        provider,
        model,
        count(case when is_covered then 1 end) > 0 as is_covered,
        count(case when is_covered and is_billed then 1 end) > 0 as is_billed,
        count(case when is_covered and is_logged then 1 end) > 0 as is_logged,
        -- Tokens explain a variance only if every billed day has them.
        count(case when has_billed_tokens then 1 end) > 0
        and count(case when billed_cost <> 0 and not has_billed_tokens then 1 end) = 0 as has_billed_tokens,
        {{ llm_sum('billed_cost', where='is_covered') }} as billed_cost,
        {{ llm_sum('ledger_cost', where='is_covered') }} as ledger_cost,
        {{ llm_sum('ledger_prompt_cost', where='is_covered') }} as ledger_prompt_cost,
        {{ llm_sum('ledger_fee_cost', where='is_covered') }} as ledger_fee_cost,
        sum(case when is_covered then billed_input_tokens else 0 end) as billed_input_tokens,
        sum(case when is_covered then billed_output_tokens else 0 end) as billed_output_tokens,
        sum(case when is_covered then logged_input_tokens else 0 end) as logged_input_tokens,
        sum(case when is_covered then logged_output_tokens else 0 end) as logged_output_tokens,
        {{ llm_money('sum(case when is_covered then logged_cost end)') }} as logged_cost,
        sum(calls_without_usage) as calls_without_usage,
        {{ llm_sum('ledger_cost', where='not is_covered') }} as uncovered_cost,
        -- A bill that stops before the month's end may have only part of its last day.
        sum(case
            when
                period = 'day' and bill_date = last_billed_day and bill_date < {{ llm_month_end('month_start') }}
                and ledger_cost > billed_cost
                then ledger_cost - billed_cost
            else 0
        end) as last_day_excess
    from {{ ref('int_llm__bill_comparison') }}
    group by month_start, provider, model
),

accepted_lines as (
    select
        variances.month as month_start,
        coalesce(spellings.provider, variances.provider) as provider,
        coalesce(names.model, '(all)') as model,
        variances.amount
    from {{ ref('stg_llm__accepted_variances') }} as variances
    left join {{ ref('stg_llm__provider_aliases') }} as spellings on variances.provider = spellings.alias
    left join {{ ref('int_llm__model_names') }} as names
        on variances.provider = names.logged_provider and variances.model = names.logged_model
),

accepted as (
    select
        month_start,
        provider,
        model,
        {{ llm_sum('amount') }} as accepted_amount
    from accepted_lines
    group by month_start, provider, model
),

measured as (
    select
        compared.*,
        accepted.accepted_amount,
        {{ llm_money('compared.ledger_cost - compared.billed_cost') }} as variance,
        compared.ledger_cost - compared.billed_cost - coalesce(accepted.accepted_amount, 0) as unaccepted,
        {{ llm_allowed_variance('compared.billed_cost') }} as allowed_variance,
        compared.logged_input_tokens - compared.billed_input_tokens as extra_input_tokens,
        compared.logged_output_tokens - compared.billed_output_tokens as extra_output_tokens,
        compared.billed_input_tokens + compared.billed_output_tokens as billed_tokens,
        compared.ledger_cost - compared.ledger_prompt_cost - compared.ledger_fee_cost as ledger_output_cost,
        count(case when compared.has_billed_tokens then 1 end)
            over (partition by compared.month_start, compared.provider) > 0 as bill_has_tokens
    from compared
    left join accepted
        on compared.month_start = accepted.month_start
        and compared.provider = accepted.provider
        and compared.model = accepted.model
),

-- What the extra tokens are worth: at the ledger's own average rates or, where it has none, at the bill's.
valued as (
    select
        *,
        coalesce(
            case
                when extra_input_tokens = 0 then 0
                else extra_input_tokens * {{ llm_ratio('nullif(ledger_prompt_cost, 0)', 'logged_input_tokens') }}
            end
            + case
                when extra_output_tokens = 0 then 0
                else extra_output_tokens * {{ llm_ratio('ledger_output_cost', 'logged_output_tokens') }}
            end,
            (extra_input_tokens + extra_output_tokens) * {{ llm_ratio('billed_cost', 'billed_tokens') }},
            {{ llm_double('variance') }}
        ) as extra_tokens_cost
    from measured
),

judged as (
    select
        *,
        case
            when not is_covered or model = '(other)' then null
            when bill_has_tokens and not (is_billed and is_logged) then variance
            when has_billed_tokens then {{ llm_rounded('extra_tokens_cost') }}
        end as usage_variance,
        case
            when not is_covered then 'pending'
            when abs(variance) <= allowed_variance then 'ok'
            when abs(unaccepted) <= allowed_variance then 'accepted'
            when abs(unaccepted - {{ llm_money('last_day_excess') }}) <= allowed_variance then 'pending'
            else 'breach'
        end as status
    from valued
)

select
    month_start,
    provider,
    model,
    case when is_covered then billed_cost end as billed_cost,
    case when has_billed_tokens then cast(billed_tokens as bigint) end as billed_tokens,
    logged_cost,
    cast(logged_input_tokens + logged_output_tokens as bigint) as logged_tokens,
    cast(calls_without_usage as bigint) as calls_without_usage,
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
    {{ llm_money('unaccepted') }} as unaccepted,
    status
from judged
