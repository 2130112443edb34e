-- depends_on: {{ ref('int_llm__gate') }}
{% set zero = llm_money(0) %}

with coverage as (
    select
        provider,
        min(period_start) as first_day,
        max(last_day) as last_day
    from {{ ref('int_llm__checked_bills') }}
    where reject_reason is null and amount is not null and period_start >= {{ llm_start_date() }}
    group by provider, source_file
),

billed_months as (
    select
        provider,
        month_start,
        bool_or(coalesce(model, '(unknown)') <> '(unknown)') as names_models,
        bool_or(model = '(unknown)' and amount <> 0) as has_model_in_doubt,
        bool_or(model is null and amount <> 0) as has_other_lines,
        bool_or(period = 'day') as is_daily
    from {{ ref('int_llm__billed') }}
    where measure = 'money'
    group by all
),

billed_models as (
    select distinct
        provider,
        month_start,
        model
    from {{ ref('int_llm__billed') }}
    where measure = 'money' and model <> '(unknown)'
),

-- No provider saw a gateway hit.
used as (
    select
        *,
        {{ llm_start_of('month', 'bill_date') }} as month_start
    from {{ ref('int_llm__usage_daily') }}
    where response_cache is distinct from 'gateway_hit'
        and (cost <> 0 or input_tokens + output_tokens > 0 or calls_without_usage > 0)
),

used_months as (
    select distinct
        provider,
        month_start
    from used
),

other_costs as (
    select
        *,
        {{ llm_start_of('month', 'cost_date') }} as month_start
    from {{ ref('int_llm__other_costs') }}
),

both_sides as (
    select
        provider,
        month_start,
        period_start as bill_date,
        period = 'month' as is_monthly,
        model,
        currency,
        fx_rate,
        measure as side,
        amount,
        {{ zero }} as prompt_amount,
        {{ zero }} as fee_amount,
        input_tokens,
        output_tokens,
        null as logged_cost,
        0 as calls_without_usage
    from {{ ref('int_llm__billed') }}
    where amount <> 0 or model is not null or measure = 'tokens' or period = 'month'
    {% for is_fee in [false, true] %}
        union all
        select
            coalesce(used.provider, '(unknown)') as provider,
            used.month_start,
            used.bill_date,
            false as is_monthly,
            {{ 'null' if is_fee else 'used.model' }} as model,
            used.price_currency as currency,
            -- Where the month's first day has no rate, there is no bill to agree with either.
            coalesce(fx.fx_rate, rates.fx_rate) as fx_rate,
            'ledger' as side,
            {% if is_fee %}
                used.native_search_cost as amount,
                {{ zero }} as prompt_amount,
                used.native_search_cost as fee_amount,
                0 as input_tokens,
                0 as output_tokens,
                null as logged_cost,
                0 as calls_without_usage
            {% else %}
                {{ llm_money('used.native_cost
                    - case when billed_months.has_other_lines then used.native_search_cost else 0 end') }} as amount,
                used.native_prompt_cost as prompt_amount,
                {{ llm_money('case when billed_months.has_other_lines then 0 else used.native_search_cost end') }}
                    as fee_amount,
                used.input_tokens,
                used.output_tokens,
                {{ llm_convert('used.logged_cost', 'dollar.fx_rate') }} as logged_cost,
                used.calls_without_usage
            {% endif %}
        from used
        inner join {{ ref('int_llm__rates') }} as rates on used.rate_key = rates.rate_key
        left join billed_months
            on used.provider = billed_months.provider and used.month_start = billed_months.month_start
        left join {{ ref('int_llm__fx_rates') }} as fx
            on used.price_currency = fx.currency and {{ llm_is_valid('fx', 'used.month_start') }}
        {% if is_fee %}
            where billed_months.has_other_lines and used.native_search_cost <> 0
        {% else %}
            left join {{ ref('int_llm__fx_rates') }} as dollar
                on case when used.logged_cost is not null then 'USD' end = dollar.currency
                and {{ llm_is_valid('dollar', 'used.month_start') }}
        {% endif %}
    {% endfor %}
    union all
    select
        other_costs.provider,
        other_costs.month_start,
        other_costs.cost_date as bill_date,
        false as is_monthly,
        null as model,
        other_costs.currency,
        coalesce(fx.fx_rate, other_costs.fx_rate) as fx_rate,
        'ledger' as side,
        other_costs.amount,
        {{ zero }} as prompt_amount,
        other_costs.amount as fee_amount,
        0 as input_tokens,
        0 as output_tokens,
        null as logged_cost,
        0 as calls_without_usage
    from other_costs
    left join {{ ref('int_llm__fx_rates') }} as fx
        on other_costs.currency = fx.currency and {{ llm_is_valid('fx', 'other_costs.month_start') }}
    left join used_months
        on other_costs.provider = used_months.provider and other_costs.month_start = used_months.month_start
    -- No bill is awaited from a supplier that has never sent one, and served no calls that month.
    where used_months.provider is not null or other_costs.provider in (select coverage.provider from coverage)
),

-- Summed in its own currency first, so that equal amounts convert to equal amounts.
summed as (
    select
        both_sides.provider,
        both_sides.month_start,
        both_sides.bill_date,
        case
            when not billed_months.names_models then '(all)'
            when both_sides.model = '(unknown)' then '(other)'
            -- A line whose model is in doubt stands for the models that no other line names.
            when billed_months.has_model_in_doubt and billed_models.model is null then '(other)'
            else coalesce(both_sides.model, '(other)')
        end as model,
        both_sides.side,
        both_sides.fx_rate,
        bool_or(both_sides.is_monthly or not billed_months.is_daily) as is_monthly,
        {{ llm_sum('both_sides.amount') }} as amount,
        {{ llm_sum('both_sides.prompt_amount') }} as prompt_amount,
        {{ llm_sum('both_sides.fee_amount') }} as fee_amount,
        sum(both_sides.input_tokens) as input_tokens,
        sum(both_sides.output_tokens) as output_tokens,
        {{ llm_money('sum(both_sides.logged_cost)') }} as logged_cost,
        sum(both_sides.calls_without_usage) as calls_without_usage
    from both_sides
    left join billed_months
        on both_sides.provider = billed_months.provider and both_sides.month_start = billed_months.month_start
    left join billed_models
        on both_sides.provider = billed_models.provider
        and both_sides.month_start = billed_models.month_start
        and both_sides.model = billed_models.model
    group by all
),

converted as (
    select
        *,
        {{ llm_convert('amount', 'fx_rate') }} as cost,
        exists(
            select 1 from coverage
            where coverage.provider = summed.provider
                and summed.bill_date between coverage.first_day and coverage.last_day
        ) as is_covered,
        coalesce(bool_or(is_monthly) over (partition by provider, month_start, model), false) as goes_by_month
    from summed
),

month_ends as (
    select
        months.provider,
        months.month_start,
        max(least(coverage.last_day, last_day(months.month_start))) as last_billed_day
    from summed as months
    inner join coverage on months.provider = coverage.provider and coverage.first_day <= last_day(months.month_start)
    group by all
)

select
    converted.provider,
    converted.month_start,
    converted.model,
    case when converted.goes_by_month then 'month' else 'day' end as period,
    case when converted.goes_by_month then converted.month_start else converted.bill_date end as bill_date,
    converted.is_covered,
    month_ends.last_billed_day,
    bool_or(converted.side = 'money') as is_billed,
    bool_or(converted.side = 'tokens') as has_billed_tokens,
    bool_or(converted.side = 'ledger') as is_logged,
    {{ llm_sum('converted.cost', where="converted.side = 'money'") }} as billed_cost,
    {{ llm_sum('converted.cost', where="converted.side = 'ledger'") }} as ledger_cost,
    {{ llm_sum(llm_convert('converted.prompt_amount', 'converted.fx_rate')) }} as ledger_prompt_cost,
    {{ llm_sum(llm_convert('converted.fee_amount', 'converted.fx_rate')) }} as ledger_fee_cost,
    {% for side, prefix in [('tokens', 'billed'), ('ledger', 'logged')] %}
        {% for tokens in ['input_tokens', 'output_tokens'] %}
            {{ llm_count('converted.' ~ tokens, where="converted.side = '" ~ side ~ "'") }}
                as {{ prefix }}_{{ tokens }},
        {% endfor %}
    {% endfor %}
    {{ llm_money('sum(converted.logged_cost)') }} as logged_cost,
    {{ llm_count('converted.calls_without_usage') }} as calls_without_usage
from converted
left join month_ends on converted.provider = month_ends.provider and converted.month_start = month_ends.month_start
-- Tokens on days that have no money yet have nothing to explain.
where converted.is_covered or converted.side = 'ledger'
group by all
