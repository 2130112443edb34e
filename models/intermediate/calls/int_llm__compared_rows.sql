with named as (
    select
        rivals.*,
        rivals.logged_micros + times.to_utc_micros as at_micros,
        kinds.log_folder,
        kinds.clock,
        kinds.provider,
        kinds.model,
        kinds.names_provider,
        kinds.service_tier,
        kinds.region,
        kinds.cache_mode,
        kinds.thinking_mode,
        own.row_key is not null as is_own_call
    from {{ ref('int_llm__rival_rows') }} as rivals
    inner join {{ ref('int_llm__call_kinds') }} as kinds on rivals.kind_key = kinds.kind_key
    inner join {{ ref('int_llm__call_times') }} as times
        on rivals.kind_key = times.kind_key and rivals.quarter_micros = times.quarter_micros
    left join {{ ref('int_llm__own_calls') }} as own on rivals.row_key = own.row_key
    left join {{ ref('int_llm__rejected_calls') }} as rejected on rivals.row_key = rejected.row_key
    where rejected.row_key is null
)

select
    row_key,
    source_file,
    log_folder,
    request_id,
    at_micros,
    clock <> 'date' as is_timed,
    has_providers_id,
    cost_basis,
    input_tokens,
    output_tokens,
    web_searches,
    case
        -- OpenRouter's ids are unique, and its logs spell one model in two ways.
        when provider = 'openrouter' and request_id like 'gen-%' then {{ llm_hash(['request_id']) }}
        when request_id is not null then {{ llm_hash(['request_id', 'model']) }}
    end as id_key,
    case
        when request_id like '%#tools' then {{ llm_hash(["replace(request_id, '#tools', '')", 'model']) }}
    end as tools_of,
    case
        when is_own_call then {{ llm_hash(['row_key']) }}
        when request_id is null then {{ llm_hash([
            'at_micros', 'provider', 'model', 'service_tier', 'region', 'cache_mode', 'thinking_mode', 'calls',
            'status', 'response_cache', 'cache_owner', 'has_usage', 'charged_cost', 'logged_cost',
        ] + llm_tag_columns() + llm_usage_columns()) }}
    end as content_key,
    {{ llm_hash([
        'model', 'input_tokens', 'output_tokens', 'calls', "response_cache is not distinct from 'gateway_hit'",
    ]) }} as size_key,
    cached_tokens + cache_write_tokens + cache_write_long_tokens + web_searches as detailed_units,
    names_provider,
    -- A tier or a region that only one log knows of sets the price.
    case when service_tier <> 'standard' then 1 else 0 end + case when region is not null then 1 else 0 end
        as price_details,
    {{ llm_join('|', llm_tag_columns() | join(', ')) }} as tags
from named
