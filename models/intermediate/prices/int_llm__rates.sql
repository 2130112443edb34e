with side_by_side as (
    select
        price_key,
        max(case when meter = 'input' then unit_price end) as input_rate,
        max(case when meter = 'input_audio' then unit_price end) as input_audio_rate,
        max(case when meter = 'input_image' then unit_price end) as input_image_rate,
        max(case when meter = 'cache_read' then unit_price end) as cache_read_rate,
        max(case when meter = 'cache_read_audio' then unit_price end) as cache_read_audio_rate,
        max(case when meter = 'cache_read_image' then unit_price end) as cache_read_image_rate,
        max(case when meter = 'cache_write' then unit_price end) as cache_write_rate,
        max(case when meter = 'cache_write_long' then unit_price end) as cache_write_long_rate,
        max(case when meter = 'output' then unit_price end) as output_rate,
        max(case when meter = 'output_audio' then unit_price end) as output_audio_rate,
        max(case when meter = 'output_image' then unit_price end) as output_image_rate,
        max(case when meter = 'response_hit' then unit_price end) as response_hit_rate,
        max(case when meter = 'response_write' then unit_price end) as response_write_rate,
        max(case when meter = 'web_search' then unit_price end) as web_search_rate
    from {{ ref('int_llm__unit_prices') }}
    group by price_key
)

select
    chosen.*, -- noqa: AM04
    side_by_side.input_rate,
    side_by_side.input_audio_rate,
    side_by_side.input_image_rate,
    side_by_side.cache_read_rate,
    side_by_side.cache_read_audio_rate,
    side_by_side.cache_read_image_rate,
    side_by_side.cache_write_rate,
    side_by_side.cache_write_long_rate,
    side_by_side.output_rate,
    side_by_side.output_audio_rate,
    side_by_side.output_image_rate,
    side_by_side.response_hit_rate,
    side_by_side.response_write_rate,
    side_by_side.web_search_rate,
    dollar.fx_rate as dollar_fx_rate
from {{ ref('int_llm__chosen_prices') }} as chosen
left join side_by_side on chosen.price_key = side_by_side.price_key
left join {{ ref('int_llm__fx_rates') }} as dollar
    on dollar.currency = 'USD' and {{ llm_is_valid('dollar', 'chosen.call_date') }}
where chosen.alternative = 'actual'
