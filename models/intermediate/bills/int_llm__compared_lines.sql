-- How each month's bill is laid out decides on which row a line of either side is compared.
with layouts as (
    select
        provider,
        month_start,
        count(case when model <> '(unknown)' then 1 end) > 0 as names_models,
        count(case when model = '(unknown)' and amount <> 0 then 1 end) > 0 as has_model_in_doubt,
        count(case when model is null and amount <> 0 then 1 end) > 0 as has_other_lines,
        count(case when period = 'day' then 1 end) > 0 as is_daily
    from {{ ref('int_llm__billed') }}
    where measure = 'money'
    group by provider, month_start
),

billed_models as (
    select distinct
        provider,
        month_start,
        model
    from {{ ref('int_llm__billed') }}
    where measure = 'money' and model <> '(unknown)'
),

both_sides as (
    select
        measure as side,
        provider,
        month_start,
        period_start as bill_date,
        period,
        model,
        false as is_fee,
        fx_rate,
        amount,
        0 as prompt_amount,
        input_tokens,
        output_tokens,
        null as logged_cost,
        0 as calls_without_usage
    from {{ ref('int_llm__billed') }}
    -- An empty day only says that the bill covers it.
    where amount <> 0 or model is not null or measure = 'tokens' or period = 'month'
    union all
    select
        'ledger' as side,
        provider,
        month_start,
        bill_date,
        'day' as period,
        model,
        is_fee,
        fx_rate,
        amount,
        prompt_amount,
        input_tokens,
        output_tokens,
        logged_cost,
        calls_without_usage
    from {{ ref('int_llm__billable_costs') }}
),

placed as (
    select
        both_sides.*,
        case
            when not layouts.names_models then '(all)'
            when both_sides.model is null or both_sides.model = '(unknown)' then '(other)'
            -- A bill with lines that name no model has its search fees among them.
            when layouts.has_other_lines and both_sides.is_fee then '(other)'
            -- A line whose model is in doubt stands for the models that no other line names.
            when layouts.has_model_in_doubt and billed_models.model is null then '(other)'
            else both_sides.model
        end as compared_model,
        both_sides.period = 'month' or not layouts.is_daily as is_monthly
    from both_sides
    left join layouts on both_sides.provider = layouts.provider and both_sides.month_start = layouts.month_start
    left join billed_models
        on both_sides.provider = billed_models.provider
        and both_sides.month_start = billed_models.month_start
        and both_sides.model = billed_models.model
),

-- Summed in its own currency first, so that equal amounts convert to equal amounts.
summed as (
    select
        side,
        provider,
        month_start,
        bill_date,
        compared_model,
        fx_rate,
        count(case when is_monthly then 1 end) as monthly_lines,
        {{ llm_sum('amount') }} as amount,
        {{ llm_sum('prompt_amount') }} as prompt_amount,
        {{ llm_sum('amount', where='is_fee') }} as fee_amount,
        sum(input_tokens) as input_tokens,
        sum(output_tokens) as output_tokens,
        {{ llm_money('sum(logged_cost)') }} as logged_cost,
        sum(calls_without_usage) as calls_without_usage
    from placed
    group by side, provider, month_start, bill_date, compared_model, fx_rate
)

select
    side,
    provider,
    month_start,
    bill_date,
    compared_model as model,
    -- One line that is billed by the month makes its whole row go by the month.
    case
        when sum(monthly_lines) over (partition by provider, month_start, compared_model) > 0 then 'month' else 'day'
    end as period,
    fx_rate,
    {{ llm_convert('amount', 'fx_rate') }} as cost,
    {{ llm_convert('prompt_amount', 'fx_rate') }} as prompt_cost,
    {{ llm_convert('fee_amount', 'fx_rate') }} as fee_cost,
    input_tokens,
    output_tokens,
    logged_cost,
    calls_without_usage
from summed
