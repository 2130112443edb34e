-- depends_on: {{ ref('int_llm__gate') }}
select
    charges.call_date as charge_date,
    coalesce(rates.provider, '(unknown)') as provider,
    rates.model,
    charges.meter,
    {{ llm_decimal('sum(charges.quantity)', 24, 6) }} as quantity,
    charges.unit_price,
    {{ llm_sum('charges.cost') }} as cost,
    rates.price_id
from {{ ref('int_llm__charges') }} as charges
inner join {{ ref('int_llm__rates') }} as rates on charges.rate_key = rates.rate_key
-- The other lines only say what a call would have cost with no cache.
where charges.quantity <> 0 or (charges.quantity is null and (charges.cost <> 0 or charges.no_cache_cost = 0))
group by charges.call_date, rates.provider, rates.model, charges.meter, charges.unit_price, rates.price_id
