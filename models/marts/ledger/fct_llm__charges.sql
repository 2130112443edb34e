-- depends_on: {{ ref('int_llm__gate') }}
with used as (
    select
        usage.*,
        kinds.cost_basis
    from {{ ref('int_llm__usage_daily') }} as usage
    inner join {{ ref('int_llm__call_kinds') }} as kinds on usage.kind_key = kinds.kind_key
    -- No provider saw a gateway hit.
    where usage.response_cache is distinct from 'gateway_hit'
),

metered as (
    {% for rate, (part, units) in llm_charges().items() %}
        {{ 'union all' if not loop.first }}
        select
            used.call_date,
            used.provider,
            used.model,
            '{{ rate.split("_per_")[0] }}' as meter,
            cast({{ units }} as decimal(15, 0)) as quantity,
            rates.{{ llm_unit_rate(rate) }} as unit_price,
            used.price_id
        from used
        inner join {{ ref('int_llm__rates') }} as rates on used.rate_key = rates.rate_key
        where used.cost_basis = 'priced'
    {% endfor %}
)

select
    call_date as charge_date,
    coalesce(provider, '(unknown)') as provider,
    model,
    meter,
    cast(sum(quantity) as decimal(24, 6)) as quantity,
    unit_price,
    {{ llm_sum(llm_product('quantity', 'unit_price')) }} as cost,
    price_id
from metered
where quantity <> 0
group by call_date, provider, model, meter, unit_price, price_id

union all

select
    call_date as charge_date,
    coalesce(provider, '(unknown)') as provider,
    model,
    cost_basis as meter,
    cast(null as decimal(24, 6)) as quantity,
    cast(null as decimal(22, 18)) as unit_price,
    {{ llm_sum('cost') }} as cost,
    cast(null as string) as price_id
from used
where cost_basis <> 'priced'
group by call_date, provider, model, cost_basis
