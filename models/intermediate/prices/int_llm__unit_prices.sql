with used as (
    select distinct
        price_key,
        price_id,
        discount_rate,
        fx_rate
    from {{ ref('int_llm__chosen_prices') }}
),

-- A row that is in a seed twice fails the build. Until then, it must not double any charge.
prices as (
    select
        *,
        row_number() over (partition by price_id order by valid_to nulls last) as copy_number
    from {{ ref('int_llm__prices') }}
),

listed as (
    select
        used.*,
        meters.meter,
        meters.listed_per,
        case meters.meter
            when 'input' then prices.input_per_mtok
            when 'input_audio' then prices.input_audio_per_mtok
            when 'input_image' then prices.input_image_per_mtok
            when 'cache_read' then prices.cache_read_per_mtok
            when 'cache_read_audio' then prices.cache_read_audio_per_mtok
            when 'cache_read_image' then prices.cache_read_image_per_mtok
            when 'cache_write' then prices.cache_write_per_mtok
            when 'cache_write_long' then prices.cache_write_long_per_mtok
            when 'output' then prices.output_per_mtok
            when 'output_audio' then prices.output_audio_per_mtok
            when 'output_image' then prices.output_image_per_mtok
            when 'response_hit' then prices.response_hit_per_mtok
            when 'response_write' then prices.response_write_per_mtok
            when 'web_search' then prices.web_search_per_k
        end as listed_price
    from used
    inner join prices on used.price_id = prices.price_id and prices.copy_number = 1
    cross join {{ ref('int_llm__meters') }} as meters
),

discounted as (
    select
        *,
        {{ llm_decimal('listed_price * (1 - discount_rate)', 20, 12) }} as net_price,
        {{ llm_decimal('case listed_per when 1000000 then 0.000001 when 1000 then 0.001 end', 7, 6) }} as one_unit
    from listed
    where listed_price is not null
),

-- The price is rounded here, once, to 12 places of a million tokens or a thousand searches.
converted as (
    select
        *,
        {{ llm_try_decimal('round(net_price * fx_rate, 12)', 22, 12) }} as converted_price
    from discounted
)

-- A unit price that reaches 10,000 does not fit, and is unknown.
select
    price_key,
    price_id,
    meter,
    listed_price,
    {{ llm_try_decimal('converted_price * one_unit', 22, 18) }} as unit_price,
    {{ llm_try_decimal('net_price * one_unit', 22, 18) }} as native_unit_price
from converted
