-- Quantity times unit price, call by call. int_llm__charges does the same day by day, and the test
-- allocated_cost_equals_incurred_cost ties the two.
with charged as (
    select
        calls.*,
        {{ llm_times('calls.input_quantity', 'rates.input_rate') }} as input_cost,
        {{ llm_times('calls.input_audio_quantity', 'rates.input_audio_rate') }} as input_audio_cost,
        {{ llm_times('calls.input_image_quantity', 'rates.input_image_rate') }} as input_image_cost,
        {{ llm_times('calls.cache_read_quantity', 'rates.cache_read_rate') }} as cache_read_cost,
        {{ llm_times('calls.cache_read_audio_quantity', 'rates.cache_read_audio_rate') }} as cache_read_audio_cost,
        {{ llm_times('calls.cache_read_image_quantity', 'rates.cache_read_image_rate') }} as cache_read_image_cost,
        {{ llm_times('calls.cache_write_quantity', 'rates.cache_write_rate') }} as cache_write_cost,
        {{ llm_times('calls.cache_write_long_quantity', 'rates.cache_write_long_rate') }} as cache_write_long_cost,
        {{ llm_times('calls.output_quantity', 'rates.output_rate') }} as output_cost,
        {{ llm_times('calls.output_audio_quantity', 'rates.output_audio_rate') }} as output_audio_cost,
        {{ llm_times('calls.output_image_quantity', 'rates.output_image_rate') }} as output_image_cost,
        {{ llm_times('calls.response_hit_quantity', 'rates.response_hit_rate') }} as response_hit_cost,
        {{ llm_times('calls.response_write_quantity', 'rates.response_write_rate') }} as response_write_cost,
        {{ llm_times('calls.web_search_quantity', 'rates.web_search_rate') }} as web_search_cost,
        {{ llm_times('calls.no_cache_input_quantity', 'rates.input_rate') }} as no_cache_input_cost,
        {{ llm_times('calls.no_cache_input_audio_quantity', 'rates.input_audio_rate') }} as no_cache_input_audio_cost,
        {{ llm_times('calls.no_cache_input_image_quantity', 'rates.input_image_rate') }} as no_cache_input_image_cost,
        {{ llm_times('calls.no_cache_output_quantity', 'rates.output_rate') }} as no_cache_output_cost,
        {{ llm_times('calls.no_cache_output_audio_quantity', 'rates.output_audio_rate') }}
            as no_cache_output_audio_cost,
        {{ llm_times('calls.no_cache_output_image_quantity', 'rates.output_image_rate') }}
            as no_cache_output_image_cost,
        {{ llm_times('calls.no_cache_web_search_quantity', 'rates.web_search_rate') }} as no_cache_web_search_cost,
        rates.provider,
        rates.service_tier,
        rates.region,
        rates.time_band,
        rates.default_cache_owner,
        rates.price_id,
        rates.price_currency,
        rates.price_as_of,
        rates.price_source,
        rates.discount_rate,
        rates.fx_rate,
        rates.fx_source,
        rates.dollar_fx_rate
    from {{ ref('int_llm__metered_calls') }} as calls
    inner join {{ ref('int_llm__rates') }} as rates on calls.rate_key = rates.rate_key
),

-- Spark drops a decimal place from a long row of additions, so they are made in groups.
added as (
    select
        *,
        (input_audio_cost + input_image_cost) + (cache_read_audio_cost + cache_read_image_cost)
        + (output_audio_cost + output_image_cost) as media_cost,
        (response_hit_cost + response_write_cost) + (web_search_cost + cache_write_long_cost) as extra_cost,
        (input_cost + output_cost) + (cache_read_cost + cache_write_cost) as text_cost,
        (no_cache_input_audio_cost + no_cache_input_image_cost)
        + (no_cache_output_audio_cost + no_cache_output_image_cost) as no_cache_media_cost,
        no_cache_input_cost + no_cache_output_cost + no_cache_web_search_cost as no_cache_text_cost
    from charged
)

select
    row_key,
    request_id,
    source_file,
    source_row,
    logged_at,
    called_at,
    call_date,
    week_start,
    month_start,
    {{ llm_tag_columns() | join(', ') }},
    is_shared,
    calls,
    {{ llm_usage_columns() | join(', ') }},
    status,
    response_cache,
    coalesce(cache_owner, default_cache_owner) as cache_owner,
    provider,
    model,
    service_tier,
    region,
    time_band,
    rate_key,
    price_id,
    price_currency,
    price_as_of,
    price_source,
    discount_rate,
    fx_rate,
    fx_source,
    cost_basis,
    {{ llm_convert('logged_cost', 'dollar_fx_rate') }} as logged_cost,
    input_cost,
    input_audio_cost,
    input_image_cost,
    cache_read_cost,
    cache_read_audio_cost,
    cache_read_image_cost,
    cache_write_cost,
    cache_write_long_cost,
    output_cost,
    output_audio_cost,
    output_image_cost,
    response_hit_cost,
    response_write_cost,
    web_search_cost,
    {{ llm_money('media_cost + (extra_cost + whole_cost) + text_cost') }} as cost,
    {{ llm_money('no_cache_media_cost + no_cache_whole_cost + no_cache_text_cost') }} as no_cache_cost
from added
