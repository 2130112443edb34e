-- depends_on: {{ ref('int_llm__run') }}
select
    {{ llm_start_of('month', 'usage.call_date') }} as month_start,
    usage.provider,
    usage.model,
    usage.price_id,
    rates.discount_rate,
    min(rates.fx_rate) as lowest_fx_rate,
    max(rates.fx_rate) as highest_fx_rate,
    {{ llm_count('usage.calls') }} as calls,
    {{ llm_sum('usage.cost') }} as cost
from {{ ref('int_llm__usage_daily') }} as usage
inner join {{ ref('int_llm__rates') }} as rates on usage.rate_key = rates.rate_key
group by all
