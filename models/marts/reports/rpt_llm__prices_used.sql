-- depends_on: {{ ref('int_llm__gate') }}
select
    {{ llm_start_of('month', 'used.call_date') }} as month_start,
    used.provider,
    used.model,
    used.price_id,
    rates.discount_rate,
    min(rates.fx_rate) as lowest_fx_rate,
    max(rates.fx_rate) as highest_fx_rate,
    cast(sum(used.calls) as bigint) as calls,
    {{ llm_sum('used.cost') }} as cost
from {{ ref('int_llm__usage_daily') }} as used
inner join {{ ref('int_llm__rates') }} as rates on used.rate_key = rates.rate_key
group by {{ llm_start_of('month', 'used.call_date') }}, used.provider, used.model, used.price_id, rates.discount_rate
