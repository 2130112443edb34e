{{ config(materialized='view') }}
{% set counts = llm_usage_columns() %}
{% set checks = llm_call_checks() %}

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
),

cleaned as (
    select
        row_key,
        source_file,
        source_row,
        problem,
        logged_at,
        clock,
        log_folder,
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
        {% for word in [
            'service_tier', 'region', 'cache_mode', 'thinking_mode', 'status', 'response_cache', 'cache_owner',
        ] %}
            {{ llm_word(word) }} as {{ word }},
        {% endfor %}
        -- Tags are trimmed by the models that read them, after those have dropped what rows they can.
        {{ llm_tag_columns() | join(', ') }},
        coalesce(calls, 1) as calls,
        {% for count in counts %}
            coalesce({{ count }}, 0) as {{ count }},
        {% endfor %}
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
    case
        when status is null or {{ llm_is_one_of('status', ['ok', 'success', 'succeeded', 'completed', '200']) }}
            then 'ok'
        else 'error'
    end as status,
    case when response_cache in ('hit', 'write', 'gateway_hit') then response_cache end
        as response_cache,
    cache_owner,
    calls,
    {{ counts | join(', ') }},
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
    case
        {% for condition, message in checks | sum(start=[]) %}
            when {{ condition }} then {{ llm_message(message) }}
        {% endfor %}
    end as reject_reason,
    -- The same without the words, which is quicker to take of every row.
    case
        {% for stage in checks %}
            when {{ stage | map('first') | join('\n                or ') }} then true
        {% endfor %}
        else false
    end as is_rejected
from cleaned
