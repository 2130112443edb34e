with repriced as (
    select
        charges.usage_key,
        chosen.alternative,
        {{ llm_times('charges.quantity', 'prices.unit_price') }} as cost
    from {{ ref('int_llm__charges') }} as charges
    inner join {{ ref('int_llm__chosen_prices') }} as chosen on charges.rate_key = chosen.rate_key
    left join {{ ref('int_llm__unit_prices') }} as prices
        on chosen.price_key = prices.price_key and charges.meter = prices.meter
    where chosen.alternative <> 'actual'
)

select
    usage_key,
    alternative,
    {{ llm_sum('cost') }} as cost
from repriced
group by usage_key, alternative
-- An alternative that lacks the price of a meter in use has no cost.
having count(cost) = count(*)
