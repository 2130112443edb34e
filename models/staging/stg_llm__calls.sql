{% set counts = llm_usage_columns() %}

with cleaned as (
    select
        row_key,
        source_file,
        source_row,
        problem,
        logged_at,
        clock,
        case
            -- Trimming ten million distinct ids takes seconds, and hardly any needs it.
            when request_id between '!' and '~' and right(request_id, 1) between '!' and '~'
                and bit_length(request_id) > 32 then request_id
            when {{ llm_word('request_id') }} not in ('none', 'null', 'n/a', 'nan')
                then {{ llm_text('request_id') }}
        end as request_id,
        {{ llm_word('provider') }} as logged_provider,
        {{ llm_word('model') }} as logged_model,
        {% for word in ['service_tier', 'region', 'cache_mode', 'thinking_mode', 'status', 'response_cache', 'cache_owner'] %}
            {{ llm_word(word) }} as {{ word }},
        {% endfor %}
        {% for tag in llm_tag_columns() %}
            {{ llm_text(tag) }} as {{ tag }},
        {% endfor %}
        coalesce(calls, 1) as calls,
        {% for count in counts %}
            coalesce({{ count }}, 0) as {{ count }},
        {% endfor %}
        input_tokens is not null or output_tokens is not null as has_usage,
        logged_cost,
        charged_cost
    from {{ llm_input('calls') }}
)

select
    row_key,
    source_file,
    source_row,
    request_id,
    logged_at,
    clock,
    logged_provider,
    logged_model,
    {{ llm_service_tier('service_tier') }} as service_tier,
    region,
    cache_mode,
    case
        when thinking_mode in ('on', 'true', 'yes', 'enabled', '1') then 'on'
        when thinking_mode is null and reasoning_tokens > 0 then 'on'
        else 'off'
    end as thinking_mode,
    {{ llm_tag_columns() | join(', ') }},
    case
        when status is null or status in ('ok', 'success', 'succeeded', 'completed', '200') then 'ok'
        else 'error'
    end as status,
    case when response_cache in ('hit', 'write', 'gateway_hit') then response_cache end
        as response_cache,
    cache_owner,
    calls,
    {{ counts | join(', ') }},
    has_usage,
    logged_cost,
    charged_cost,
    case
        when problem is not null then problem
        when logged_at is null then 'ts is blank'
        when logged_at < timestamp '2020-01-01 00:00:00'
            then 'ts ' || cast(logged_at as string) || ' is before 2020'
        when logged_at >= timestamp '{{ (run_started_at + modules.datetime.timedelta(days=3)).strftime("%Y-%m-%d 00:00:00") }}'
            then 'ts ' || cast(logged_at as string) || ' is in the future'
        when logged_model is null then 'model is blank'
        {% for count in ['calls'] + counts %}
            when {{ count }} not between 0 and 10000000000000
                then '{{ count }} is ' || {{ count }} || ', not a count between 0 and 10 trillion'
        {% endfor %}
        when calls = 0 and input_tokens + output_tokens > 0 then 'calls is 0, but there are tokens'
        {% for parts, whole in [
            ('cached_tokens + cache_write_tokens', 'input_tokens'),
            ('cache_write_long_tokens', 'cache_write_tokens'),
            ('cached_audio_tokens + cached_image_tokens', 'cached_tokens'),
            ('cached_audio_tokens', 'input_audio_tokens'),
            ('cached_image_tokens', 'input_image_tokens'),
            ('input_audio_tokens - cached_audio_tokens + input_image_tokens - cached_image_tokens',
                'input_tokens - cached_tokens - cache_write_tokens'),
            ('reasoning_tokens', 'output_tokens'),
            ('output_audio_tokens + output_image_tokens', 'output_tokens'),
        ] %}
            when {{ parts }} > {{ whole }}
                then
                    '{{ parts }} (' || ({{ parts }}) || ') is more than {{ whole }} ('
                    || ({{ whole }}) || '), which must include it'
        {% endfor %}
        when response_cache not in ('hit', 'write', 'gateway_hit', 'miss', 'none')
            then 'response_cache is "' || left(response_cache, 40) || '", not hit, write or gateway_hit'
        when cache_owner not in ('own', 'platform')
            then 'cache_owner is "' || left(cache_owner, 40) || '", not own or platform'
    end as reject_reason
from cleaned
