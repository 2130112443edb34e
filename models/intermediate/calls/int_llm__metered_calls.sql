-- A log's totals include their parts: input_tokens has the cached ones, and those have the cached
-- audio. Here each token is put on exactly one meter, so that cost is quantity times unit price.
with weighed as (
    select
        *,
        -- An amount that is booked whole has no quantities.
        case when cost_basis = 'priced' then 1 else 0 end as priced,
        -- No provider saw a gateway hit.
        case when response_cache = 'gateway_hit' then 0 when cost_basis = 'priced' then 1 else 0 end as billed,
        -- A response that came from the provider's cache was not generated.
        case when response_cache in ('gateway_hit', 'hit') then 0 when cost_basis = 'priced' then 1 else 0 end
            as made,
        input_audio_tokens - cached_audio_tokens as fresh_audio_tokens,
        input_image_tokens - cached_image_tokens as fresh_image_tokens,
        output_tokens - (output_audio_tokens + output_image_tokens) as output_text_tokens
    from {{ ref('int_llm__calls') }}
)

select
    *, -- noqa: AM04
    billed * (input_tokens - cached_tokens - cache_write_tokens - (fresh_audio_tokens + fresh_image_tokens))
        as input_quantity,
    billed * fresh_audio_tokens as input_audio_quantity,
    billed * fresh_image_tokens as input_image_quantity,
    billed * (cached_tokens - (cached_audio_tokens + cached_image_tokens)) as cache_read_quantity,
    billed * cached_audio_tokens as cache_read_audio_quantity,
    billed * cached_image_tokens as cache_read_image_quantity,
    billed * (cache_write_tokens - cache_write_long_tokens) as cache_write_quantity,
    billed * cache_write_long_tokens as cache_write_long_quantity,
    made * output_text_tokens as output_quantity,
    made * output_audio_tokens as output_audio_quantity,
    made * output_image_tokens as output_image_quantity,
    case when response_cache = 'hit' then billed * output_tokens else 0 end as response_hit_quantity,
    -- The one premium: these tokens are on an output meter too.
    case when response_cache = 'write' then billed * output_tokens else 0 end as response_write_quantity,
    billed * web_searches as web_search_quantity,
    case when response_cache = 'gateway_hit' or cost_basis = 'priced' then 0 else charged_cost end as whole_cost,

    -- The same call with no cache of any kind.
    priced * (input_tokens - (input_audio_tokens + input_image_tokens)) as no_cache_input_quantity,
    priced * input_audio_tokens as no_cache_input_audio_quantity,
    priced * input_image_tokens as no_cache_input_image_quantity,
    priced * output_text_tokens as no_cache_output_quantity,
    priced * output_audio_tokens as no_cache_output_audio_quantity,
    priced * output_image_tokens as no_cache_output_image_quantity,
    priced * web_searches as no_cache_web_search_quantity,
    case when cost_basis = 'priced' then 0 else charged_cost end as no_cache_whole_cost
from weighed
