{% set since = llm_keep_days('int_llm__row_digests') %}

with based as (
    select
        *,
        case
            when charged_cost is not null then 'charged'
            -- With nothing to price, what the logger reckoned is nearer the bill than 0 is.
            when
                logged_cost > 0 and coalesce(input_tokens, 0) = 0 and coalesce(output_tokens, 0) = 0
                and coalesce(web_searches, 0) = 0
                and coalesce({{ llm_word('response_cache') }}, '') <> 'gateway_hit'
                then 'logged'
            else 'priced'
        end as cost_basis
    from {{ ref('int_llm__logged_calls') }}
    where {{ llm_is_stale('logged_at', since) }}
),

cleaned as (
    select
        row_key,
        source_file,
        source_row,
        log_folder,
        problem,
        logged_at,
        {{ llm_micros('logged_at') }} as logged_micros,
        clock,
        -- Calls of one kind are in one folder, and say the same about their price, their time and size aside.
        {{ llm_hash([
            'clock', 'cost_basis', 'log_folder', 'thinking_mode', 'cache_mode', 'reasoning_tokens > 0',
            'region', 'service_tier', 'provider', 'model', 'deployment',
        ]) }} as kind_key,
        {{ llm_request_id() }} as request_id,
        coalesce(is_logger_id, false) as is_logger_id,
        coalesce(is_sum, false) as is_sum,
        {{ llm_word('provider') }} as logged_provider,
        {{ llm_word('model') }} as logged_model,
        {{ llm_word('deployment') }} as deployment,
        {{ llm_word('service_tier') }} as service_tier,
        {{ llm_word('region') }} as region,
        {{ llm_word('cache_mode') }} as cache_mode,
        {{ llm_word('thinking_mode') }} as thinking_mode,
        {{ llm_word('status') }} as status,
        {{ llm_word('response_cache') }} as response_cache,
        {{ llm_word('cache_owner') }} as cache_owner,
        -- Tags are trimmed by the models that read them, after those have dropped what rows they can.
        {{ llm_tag_columns() | join(', ') }},
        -- noqa: disable=structure.simple_case
        -- An empty count is 0. Unlike coalesce, case costs DuckDB nothing where a log lacks the column.
        case when calls is null then 1 else calls end as calls,
        case when input_tokens is null then 0 else input_tokens end as input_tokens,
        case when cached_tokens is null then 0 else cached_tokens end as cached_tokens,
        case when cache_write_tokens is null then 0 else cache_write_tokens end as cache_write_tokens,
        case when cache_write_long_tokens is null then 0 else cache_write_long_tokens end as cache_write_long_tokens,
        case when input_audio_tokens is null then 0 else input_audio_tokens end as input_audio_tokens,
        case when cached_audio_tokens is null then 0 else cached_audio_tokens end as cached_audio_tokens,
        case when input_image_tokens is null then 0 else input_image_tokens end as input_image_tokens,
        case when cached_image_tokens is null then 0 else cached_image_tokens end as cached_image_tokens,
        case when output_tokens is null then 0 else output_tokens end as output_tokens,
        case when reasoning_tokens is null then 0 else reasoning_tokens end as reasoning_tokens,
        case when output_audio_tokens is null then 0 else output_audio_tokens end as output_audio_tokens,
        case when output_image_tokens is null then 0 else output_image_tokens end as output_image_tokens,
        case when web_searches is null then 0 else web_searches end as web_searches,
        -- noqa: enable=structure.simple_case
        input_tokens is not null or output_tokens is not null as has_usage,
        logged_cost,
        cost_basis,
        case when cost_basis = 'logged' then logged_cost else charged_cost end as charged_cost
    from based
)

select
    row_key,
    source_file,
    source_row,
    log_folder,
    request_id,
    request_id is not null and not is_logger_id as has_providers_id,
    logged_at,
    logged_micros,
    -- Every time zone's days, and every peak window, start on a quarter of an hour.
    logged_micros - mod(logged_micros, 900000000) as quarter_micros,
    clock,
    kind_key,
    logged_provider,
    logged_model,
    deployment,
    {{ llm_service_tier('service_tier') }} as service_tier,
    region,
    cache_mode,
    case
        when {{ llm_is_one_of('thinking_mode', ['on', 'true', 'yes', 'enabled', '1']) }} then 'on'
        when thinking_mode is null and reasoning_tokens > 0 then 'on'
        else 'off'
    end as thinking_mode,
    {{ llm_tag_columns() | join(', ') }},
    case when {{ llm_is_good_status('status') }} then 'ok' else 'error' end as status,
    case when response_cache <> 'miss' and response_cache <> 'none' then response_cache end as response_cache,
    cache_owner,
    calls,
    {{ llm_usage_columns() | join(', ') }},
    has_usage,
    is_sum,
    logged_cost,
    cost_basis,
    charged_cost,
    -- Equal for two rows that may be one call, and cheap enough to take of every row.
    case
        when request_id is not null then {{ llm_hash(['request_id', 'input_tokens']) }}
        else {{ llm_hash(['logged_at', 'input_tokens', 'output_tokens']) }}
    end as fingerprint,
    problem,
    -- The first rule that the row breaks. int_llm__rejected_calls puts it into words.
    case
        when problem is not null then 'unreadable'
        when logged_at is null then 'no time'
        when logged_at < timestamp '2020-01-01 00:00:00' then 'too old'
        when logged_at >= {{ llm_future() }} then 'future'
        when logged_model is null then 'no model'
        -- Only counts that are in range can be added up below.
        when
            calls not between 0 and 10000000000000
            or input_tokens not between 0 and 10000000000000
            or cached_tokens not between 0 and 10000000000000
            or cache_write_tokens not between 0 and 10000000000000
            or cache_write_long_tokens not between 0 and 10000000000000
            or input_audio_tokens not between 0 and 10000000000000
            or cached_audio_tokens not between 0 and 10000000000000
            or input_image_tokens not between 0 and 10000000000000
            or cached_image_tokens not between 0 and 10000000000000
            or output_tokens not between 0 and 10000000000000
            or reasoning_tokens not between 0 and 10000000000000
            or output_audio_tokens not between 0 and 10000000000000
            or output_image_tokens not between 0 and 10000000000000
            or web_searches not between 0 and 10000000000000
            then 'range'
        when calls = 0 and input_tokens + output_tokens > 0 then 'no calls'
        when cached_tokens + cache_write_tokens > input_tokens then 'cache'
        when cache_write_long_tokens > cache_write_tokens then 'long write'
        when cached_audio_tokens + cached_image_tokens > cached_tokens then 'cached media'
        when cached_audio_tokens > input_audio_tokens then 'cached audio'
        when cached_image_tokens > input_image_tokens then 'cached image'
        when
            input_audio_tokens - cached_audio_tokens + input_image_tokens - cached_image_tokens
            > input_tokens - cached_tokens - cache_write_tokens
            then 'input media'
        when reasoning_tokens > output_tokens then 'reasoning'
        when output_audio_tokens + output_image_tokens > output_tokens then 'output media'
        when not {{ llm_is_one_of('response_cache', ['hit', 'write', 'gateway_hit', 'miss', 'none']) }}
            then 'cache word'
        when cache_owner <> 'own' and cache_owner <> 'platform' then 'owner word'
    end as broken_rule,
    {{ llm_kept_day('logged_at') }} as kept_day
from cleaned
