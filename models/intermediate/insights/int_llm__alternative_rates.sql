with asked as (
    select
        rates.rate_key,
        rates.call_date,
        rates.region,
        alternatives.alternative,
        used.price_id,
        used.time_band as used_band,
        used.provider,
        used.model,
        case when alternatives.alternative = 'batch' then 'batch' else used.service_tier end as service_tier,
        case when alternatives.alternative = 'off_peak' then 'off_peak' else used.time_band end as time_band,
        used.cache_mode,
        used.thinking_mode,
        used.min_prompt_tokens,
        used.min_output_tokens,
        -- On the day of a price change, the calls lie on the side of it that their own row does.
        least(
            greatest({{ llm_to_utc('rates.call_date', llm_zone()) }} + interval 12 hour, used.valid_from),
            used.valid_to - interval 1 second
        ) as priced_at
    from {{ ref('int_llm__rates') }} as rates
    inner join {{ ref('int_llm__prices') }} as used on rates.price_id = used.price_id
    cross join (values ('batch'), ('off_peak'), ('list')) as alternatives (alternative)
    where alternatives.alternative not in (used.service_tier, coalesce(used.time_band, ''))
),

-- The row that the ledger would choose, had the calls been made that way.
chosen as (
    select
        asked.rate_key,
        asked.alternative,
        asked.call_date,
        prices.price_id,
        asked.alternative <> 'off_peak' or coalesce(prices.time_band, '') <> coalesce(asked.used_band, '')
            as is_offered,
        prices.currency,
        prices.{{ llm_charges() | join(', prices.') }},
        case
            when prices.is_override or asked.alternative = 'list' then 0 else coalesce(terms.discount_rate, 0)
        end as discount_rate
    from asked
    inner join {{ ref('int_llm__prices') }} as prices
        on asked.provider = prices.provider
        and asked.model = prices.model
        and asked.service_tier = prices.service_tier
        and {{ llm_is_valid('prices', 'asked.priced_at') }}
        and asked.min_prompt_tokens >= prices.min_prompt_tokens
        and asked.min_output_tokens >= prices.min_output_tokens
        and {{ llm_fits_region('prices', 'asked') }}
        {% for key in ['time_band', 'cache_mode', 'thinking_mode'] %}
            and (prices.{{ key }} is null or asked.{{ key }} = prices.{{ key }})
        {% endfor %}
    left join {{ ref('stg_llm__provider_terms') }} as terms
        on asked.provider = terms.provider and {{ llm_is_valid('terms', 'asked.call_date') }}
    where not (asked.alternative = 'list' and prices.is_override)
        and {{ llm_fits_list('prices', 'asked', 'terms') }}
    qualify row_number() over (
        partition by asked.rate_key, asked.alternative
        order by
            (asked.alternative = 'list' and prices.price_id = asked.price_id) desc,
            prices.is_override desc,
            case prices.currency
                when terms.price_currency then 1 when {{ llm_currency() }} then 2 when 'USD' then 3 else 4
            end asc,
            prices.region is null,
            prices.region <> asked.region,
            prices.time_band is null,
            prices.cache_mode is null,
            prices.thinking_mode is null,
            prices.min_prompt_tokens desc,
            prices.min_output_tokens desc,
            prices.price_id asc
    ) = 1
)

select
    chosen.rate_key,
    chosen.alternative,
    {% for rate in llm_charges() %}
        {{ llm_effective_rate(rate, 'chosen.' ~ rate, 'chosen.discount_rate', 'fx.fx_rate') }}
            as {{ llm_unit_rate(rate) }},
    {% endfor %}
    chosen.price_id as alternative_price_id
from chosen
inner join {{ ref('int_llm__fx_rates') }} as fx
    on chosen.currency = fx.currency and {{ llm_is_valid('fx', 'chosen.call_date') }}
where chosen.is_offered
