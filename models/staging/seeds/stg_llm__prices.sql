with written as (
    {{ llm_seed_texts(['llm_list_prices', 'llm_price_overrides'], '
        provider, model, service_tier, region, time_band, cache_mode, thinking_mode, min_prompt_tokens,
        min_output_tokens, currency, valid_from, valid_to, as_of, source, input_per_mtok, output_per_mtok,
        cache_read_per_mtok, cache_write_per_mtok, cache_write_long_per_mtok, input_audio_per_mtok,
        cache_read_audio_per_mtok, output_audio_per_mtok, input_image_per_mtok, cache_read_image_per_mtok,
        output_image_per_mtok, response_hit_per_mtok, response_write_per_mtok, web_search_per_k
    ') }}
),

typed as (
    select
        *,
        lower(provider_text) as provider,
        lower(model_text) as model,
        lower(service_tier_text) as service_tier,
        lower(region_text) as region,
        case when lower(time_band_text) in ('peak', 'off_peak') then lower(time_band_text) end as time_band,
        case when lower(cache_mode_text) in ('explicit') then lower(cache_mode_text) end as cache_mode,
        case when lower(thinking_mode_text) in ('on', 'off') then lower(thinking_mode_text) end as thinking_mode,
        case when min_prompt_tokens_text not like '-%' then {{ llm_read_count('min_prompt_tokens_text') }} end
            as min_prompt_tokens,
        case when min_output_tokens_text not like '-%' then {{ llm_read_count('min_output_tokens_text') }} end
            as min_output_tokens,
        {{ llm_read_currency('currency_text') }} as currency,
        {{ llm_read_time('valid_from_text') }} as valid_from,
        {{ llm_read_time('valid_to_text') }} as valid_to,
        {{ llm_read_date('as_of_text') }} as as_of,
        source_text as source,
        {{ llm_read_price('input_per_mtok_text') }} as input_per_mtok,
        {{ llm_read_price('output_per_mtok_text') }} as output_per_mtok,
        {{ llm_read_price('cache_read_per_mtok_text') }} as cache_read_per_mtok,
        {{ llm_read_price('cache_write_per_mtok_text') }} as cache_write_per_mtok,
        {{ llm_read_price('cache_write_long_per_mtok_text') }} as cache_write_long_per_mtok,
        {{ llm_read_price('input_audio_per_mtok_text') }} as input_audio_per_mtok,
        {{ llm_read_price('cache_read_audio_per_mtok_text') }} as cache_read_audio_per_mtok,
        {{ llm_read_price('output_audio_per_mtok_text') }} as output_audio_per_mtok,
        {{ llm_read_price('input_image_per_mtok_text') }} as input_image_per_mtok,
        {{ llm_read_price('cache_read_image_per_mtok_text') }} as cache_read_image_per_mtok,
        {{ llm_read_price('output_image_per_mtok_text') }} as output_image_per_mtok,
        {{ llm_read_price('response_hit_per_mtok_text') }} as response_hit_per_mtok,
        {{ llm_read_price('response_write_per_mtok_text') }} as response_write_per_mtok,
        {{ llm_read_price('web_search_per_k_text') }} as web_search_per_k
    from written
)

select
    provider,
    model,
    service_tier,
    region,
    time_band,
    cache_mode,
    thinking_mode,
    min_prompt_tokens,
    min_output_tokens,
    currency,
    valid_from,
    valid_to,
    as_of,
    source,
    input_per_mtok,
    output_per_mtok,
    cache_read_per_mtok,
    cache_write_per_mtok,
    cache_write_long_per_mtok,
    input_audio_per_mtok,
    cache_read_audio_per_mtok,
    output_audio_per_mtok,
    input_image_per_mtok,
    cache_read_image_per_mtok,
    output_image_per_mtok,
    response_hit_per_mtok,
    response_write_per_mtok,
    web_search_per_k,
    source_file = 'llm_price_overrides.csv' as is_override,
    source_file,
    row_text,
    case
        when provider_text is null then 'provider is blank'
        when model_text is null then 'model is blank'
        when currency_text is null then 'currency is blank'
        {{ llm_when_unread('time_band', 'one of peak, off_peak') }}
        {{ llm_when_unread('cache_mode', 'one of explicit') }}
        {{ llm_when_unread('thinking_mode', 'one of on, off') }}
        {{ llm_when_unread('min_prompt_tokens', 'a whole number') }}
        {{ llm_when_unread('min_output_tokens', 'a whole number') }}
        {{ llm_when_unread('currency', 'currency') }}
        {{ llm_when_unread('valid_from', 'time') }}
        {{ llm_when_unread('valid_to', 'time') }}
        {{ llm_when_unread('as_of', 'date') }}
        {{ llm_when_unread('input_per_mtok', 'price') }}
        {{ llm_when_unread('output_per_mtok', 'price') }}
        {{ llm_when_unread('cache_read_per_mtok', 'price') }}
        {{ llm_when_unread('cache_write_per_mtok', 'price') }}
        {{ llm_when_unread('cache_write_long_per_mtok', 'price') }}
        {{ llm_when_unread('input_audio_per_mtok', 'price') }}
        {{ llm_when_unread('cache_read_audio_per_mtok', 'price') }}
        {{ llm_when_unread('output_audio_per_mtok', 'price') }}
        {{ llm_when_unread('input_image_per_mtok', 'price') }}
        {{ llm_when_unread('cache_read_image_per_mtok', 'price') }}
        {{ llm_when_unread('output_image_per_mtok', 'price') }}
        {{ llm_when_unread('response_hit_per_mtok', 'price') }}
        {{ llm_when_unread('response_write_per_mtok', 'price') }}
        {{ llm_when_unread('web_search_per_k', 'price') }}
        when valid_to <= valid_from then 'valid_to is not after valid_from'
    end as problem
from typed
