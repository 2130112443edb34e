with named as (
    select
        prices.*,
        coalesce(spellings.provider, prices.provider) as book_provider
    from {{ ref('stg_llm__prices') }} as prices
    left join {{ ref('stg_llm__provider_aliases') }} as spellings on prices.provider = spellings.alias
    where prices.problem is null
),

-- A negotiated price holds for every spelling of its model, whichever one the user wrote.
keyed as (
    select
        named.book_provider as provider,
        coalesce(aliases.model, named.model) as model,
        {{ llm_service_tier('named.service_tier') }} as service_tier,
        coalesce(named.region, aliases.region) as region,
        named.time_band,
        named.cache_mode,
        named.thinking_mode,
        coalesce(named.min_prompt_tokens, 0) as min_prompt_tokens,
        coalesce(named.min_output_tokens, 0) as min_output_tokens,
        named.currency,
        named.valid_from,
        named.valid_to,
        named.input_per_mtok,
        named.input_audio_per_mtok,
        named.cache_read_per_mtok,
        named.cache_read_audio_per_mtok,
        named.cache_write_per_mtok,
        named.cache_write_long_per_mtok,
        named.output_per_mtok,
        named.output_audio_per_mtok,
        named.output_image_per_mtok,
        named.response_hit_per_mtok,
        named.response_write_per_mtok,
        named.web_search_per_k,
        -- Few models price an image in the prompt apart from text.
        coalesce(named.input_image_per_mtok, named.input_per_mtok) as input_image_per_mtok,
        coalesce(named.cache_read_image_per_mtok, named.cache_read_per_mtok) as cache_read_image_per_mtok,
        named.is_override,
        named.as_of,
        coalesce(named.source, named.source_file) as source,
        named.source_file
    from named
    left join {{ ref('stg_llm__model_aliases') }} as aliases
        on named.is_override and named.book_provider = aliases.provider and named.model = aliases.alias
),

-- Rows with the same series are one price's history, and must not overlap.
in_series as (
    select
        *,
        case when is_override then 'own' else 'list' end || ':' || provider || ':' || model || ':' || service_tier
        || coalesce(':' || region, '')
        || coalesce(':' || time_band, '')
        || coalesce(':' || cache_mode, '')
        || coalesce(':thinking-' || thinking_mode, '')
        || coalesce(':in' || {{ llm_string('nullif(min_prompt_tokens, 0)') }}, '')
        || coalesce(':out' || {{ llm_string('nullif(min_output_tokens, 0)') }}, '')
        || ':' || currency as price_series
    from keyed
)

select
    *,
    price_series || coalesce('@' || replace(replace({{ llm_string('valid_from') }}, ' 00:00:00', ''), ' ', 'T'), '')
        as price_id
from in_series
