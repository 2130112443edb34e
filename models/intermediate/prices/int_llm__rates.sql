with used as (
    select distinct
        rate_key,
        call_date,
        provider,
        model,
        service_tier,
        region,
        is_charged,
        price_id,
        price_problem
    from {{ ref('int_llm__price_slots') }}
),

termed as (
    select
        used.*,
        prices.time_band,
        case when used.is_charged then 'USD' else prices.currency end as price_currency,
        prices.as_of as price_as_of,
        case when used.is_charged then 'charged by the provider' else prices.source end as price_source,
        not prices.is_override and prices.valid_to is null as is_newest_price,
        cast(
            case when not prices.is_override then coalesce(terms.discount_rate, 0) else 0 end
            as decimal(5, 4)
        ) as discount_rate,
        coalesce(terms.cache_owner, case
            -- These caches work only when asked for. Others are the provider's own doing.
            when used.provider = 'anthropic' or used.model like '%claude%' or prices.cache_mode = 'explicit'
                then 'own'
            else 'platform'
        end) as default_cache_owner,
        prices.{{ llm_charges() | join(', prices.') }}
    from used
    left join {{ ref('int_llm__prices') }} as prices on used.price_id = prices.price_id
    left join {{ ref('stg_llm__provider_terms') }} as terms
        on used.provider = terms.provider and {{ llm_is_valid('terms', 'used.call_date') }}
    -- Overlapping seed rows fail the build. Until then, they must not double any call.
    qualify row_number() over (partition by used.rate_key order by terms.row_text, prices.valid_to) = 1
)

select
    termed.rate_key,
    termed.call_date,
    termed.provider,
    termed.model,
    termed.service_tier,
    termed.region,
    termed.time_band,
    termed.price_id,
    termed.price_problem,
    termed.price_currency,
    termed.price_as_of,
    termed.price_source,
    termed.is_newest_price,
    termed.discount_rate,
    termed.default_cache_owner,
    {% for rate in llm_charges() %}
        {{ llm_effective_rate(rate, 'termed.' ~ rate, 'termed.discount_rate', 'fx.fx_rate') }}
            as {{ llm_unit_rate(rate) }},
        {{ llm_effective_rate(rate, 'termed.' ~ rate, 'termed.discount_rate', '1') }}
            as {{ llm_unit_rate(rate, 'native_') }},
    {% endfor %}
    fx.fx_rate,
    fx.as_of as fx_as_of,
    fx.source as fx_source,
    fx.is_newest as is_newest_fx,
    dollar.fx_rate as dollar_fx_rate
from termed
left join {{ ref('int_llm__fx_rates') }} as fx
    on termed.price_currency = fx.currency and {{ llm_is_valid('fx', 'termed.call_date') }}
left join {{ ref('int_llm__fx_rates') }} as dollar
    on dollar.currency = 'USD' and {{ llm_is_valid('dollar', 'termed.call_date') }}
