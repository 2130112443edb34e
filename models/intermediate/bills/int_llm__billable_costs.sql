-- depends_on: {{ ref('int_llm__gate') }}
-- No provider saw a gateway hit.
with used as (
    select
        *,
        {{ llm_start_of('month', 'bill_date') }} as month_start
    from {{ ref('int_llm__usage_daily') }}
    where response_cache is distinct from 'gateway_hit'
        and (cost <> 0 or input_tokens + output_tokens > 0 or calls_without_usage > 0)
),

-- Like the bill, the ledger converts at the rate of the month's first day.
calls as (
    select
        used.*,
        -- Where that day has no rate, there is no bill to agree with either.
        coalesce(fx.fx_rate, rates.fx_rate) as fx_rate,
        {{ llm_convert('used.logged_cost', 'dollar.fx_rate') }} as converted_logged_cost
    from used
    inner join {{ ref('int_llm__rates') }} as rates on used.rate_key = rates.rate_key
    left join {{ ref('int_llm__fx_rates') }} as fx
        on used.price_currency = fx.currency and {{ llm_is_valid('fx', 'used.month_start') }}
    left join {{ ref('int_llm__fx_rates') }} as dollar
        on dollar.currency = 'USD' and {{ llm_is_valid('dollar', 'used.month_start') }}
),

other_costs as (
    select
        *,
        {{ llm_start_of('month', 'cost_date') }} as month_start
    from {{ ref('int_llm__other_costs') }}
),

lines as (
    select
        coalesce(provider, '(unknown)') as provider,
        month_start,
        bill_date,
        model,
        false as is_fee,
        fx_rate,
        native_cost - native_search_cost as amount,
        native_prompt_cost as prompt_amount,
        input_tokens,
        output_tokens,
        converted_logged_cost as logged_cost,
        calls_without_usage
    from calls
    union all
    select
        coalesce(provider, '(unknown)') as provider,
        month_start,
        bill_date,
        model,
        true as is_fee,
        fx_rate,
        native_search_cost as amount,
        0 as prompt_amount,
        0 as input_tokens,
        0 as output_tokens,
        null as logged_cost,
        0 as calls_without_usage
    from calls
    where native_search_cost <> 0
    union all
    select
        other_costs.provider,
        other_costs.month_start,
        other_costs.cost_date as bill_date,
        null as model,
        true as is_fee,
        coalesce(fx.fx_rate, other_costs.fx_rate) as fx_rate,
        other_costs.amount,
        0 as prompt_amount,
        0 as input_tokens,
        0 as output_tokens,
        null as logged_cost,
        0 as calls_without_usage
    from other_costs
    left join {{ ref('int_llm__fx_rates') }} as fx
        on other_costs.currency = fx.currency and {{ llm_is_valid('fx', 'other_costs.month_start') }}
    -- No bill is awaited from a supplier that has never sent one, and served no calls that month.
    where
        exists (
            select 1 from {{ ref('int_llm__billed') }} as billed
            where billed.provider = other_costs.provider and billed.measure = 'money'
        )
        or exists (
            select 1 from used
            where used.provider = other_costs.provider and used.month_start = other_costs.month_start
        )
)

select
    provider,
    month_start,
    bill_date,
    model,
    is_fee,
    fx_rate,
    {{ llm_sum('amount') }} as amount,
    {{ llm_sum('prompt_amount') }} as prompt_amount,
    cast(sum(input_tokens) as bigint) as input_tokens,
    cast(sum(output_tokens) as bigint) as output_tokens,
    {{ llm_money('sum(logged_cost)') }} as logged_cost,
    cast(sum(calls_without_usage) as bigint) as calls_without_usage
from lines
group by provider, month_start, bill_date, model, is_fee, fx_rate
