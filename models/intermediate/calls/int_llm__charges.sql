with metered as (
    select
        usage.usage_key,
        usage.rate_key,
        meters.meter,
        meters.part,
        case meters.meter
            when 'input' then usage.input_quantity
            when 'input_audio' then usage.input_audio_quantity
            when 'input_image' then usage.input_image_quantity
            when 'cache_read' then usage.cache_read_quantity
            when 'cache_read_audio' then usage.cache_read_audio_quantity
            when 'cache_read_image' then usage.cache_read_image_quantity
            when 'cache_write' then usage.cache_write_quantity
            when 'cache_write_long' then usage.cache_write_long_quantity
            when 'output' then usage.output_quantity
            when 'output_audio' then usage.output_audio_quantity
            when 'output_image' then usage.output_image_quantity
            when 'response_hit' then usage.response_hit_quantity
            when 'response_write' then usage.response_write_quantity
            when 'web_search' then usage.web_search_quantity
        end as quantity,
        case meters.meter
            when 'input' then usage.no_cache_input_quantity
            when 'input_audio' then usage.no_cache_input_audio_quantity
            when 'input_image' then usage.no_cache_input_image_quantity
            when 'output' then usage.no_cache_output_quantity
            when 'output_audio' then usage.no_cache_output_audio_quantity
            when 'output_image' then usage.no_cache_output_image_quantity
            when 'web_search' then usage.no_cache_web_search_quantity
            else 0
        end as no_cache_quantity
    from {{ ref('int_llm__metered_days') }} as usage
    cross join {{ ref('int_llm__meters') }} as meters
)

select
    metered.usage_key,
    metered.rate_key,
    rates.call_date,
    metered.meter,
    metered.part,
    metered.quantity,
    metered.no_cache_quantity,
    prices.unit_price,
    {{ llm_times('metered.quantity', 'prices.unit_price') }} as cost,
    {{ llm_times('metered.no_cache_quantity', 'prices.unit_price') }} as no_cache_cost,
    -- Reconciliation compares in the price's own currency.
    {{ llm_times('metered.quantity', 'prices.native_unit_price') }} as native_cost
from metered
inner join {{ ref('int_llm__rates') }} as rates on metered.rate_key = rates.rate_key
-- A quantity with no price stays, with a null cost, and becomes a finding.
left join {{ ref('int_llm__unit_prices') }} as prices
    on rates.price_key = prices.price_key and metered.meter = prices.meter
where metered.quantity <> 0 or metered.no_cache_quantity <> 0

union all

-- What a biller charged, or a logger reckoned for want of usage, is booked whole.
select
    usage.usage_key,
    usage.rate_key,
    usage.call_date,
    rates.cost_basis as meter,
    'whole' as part,
    null as quantity,
    null as no_cache_quantity,
    null as unit_price,
    usage.whole_cost as cost,
    usage.no_cache_whole_cost as no_cache_cost,
    case when usage.whole_cost = 0 then 0 else usage.native_charged_cost end as native_cost
from {{ ref('int_llm__metered_days') }} as usage
inner join {{ ref('int_llm__rates') }} as rates on usage.rate_key = rates.rate_key
where rates.cost_basis <> 'priced'
