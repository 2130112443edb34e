{% set more_than = '{0} ({{{0}}}) is more than {1} ({{{1}}}), which must include it' %}

-- The groups say whether any row was rejected, so a clean log is not read again.
with rejected_kinds as (
    select distinct kind_key
    from {{ ref('int_llm__call_groups') }}
    where is_rejected
),

worded as (
    select
        calls.row_key,
        calls.source_file,
        calls.source_row,
        calls.logged_at,
        calls.request_id,
        case calls.broken_rule
            when 'unreadable' then calls.problem
            when 'no time' then 'ts is blank'
            when 'too old' then {{ llm_message('ts {logged_at} is before 2020') }}
            when 'future' then {{ llm_message('ts {logged_at} is in the future') }}
            when 'no model' then 'model is blank'
            when 'range' then case
                {% for count in ['calls'] + llm_usage_columns() %}
                    when calls.{{ count }} not between 0 and 10000000000000
                        then '{{ count }} is ' || {{ llm_string('calls.' ~ count) }}
                {% endfor %}
            end || ', not a count between 0 and 10 trillion'
            when 'no calls' then 'calls is 0, but there are tokens'
            {% for rule, parts, whole in [
                ('cache', 'cached_tokens + cache_write_tokens', 'input_tokens'),
                ('long write', 'cache_write_long_tokens', 'cache_write_tokens'),
                ('cached media', 'cached_audio_tokens + cached_image_tokens', 'cached_tokens'),
                ('cached audio', 'cached_audio_tokens', 'input_audio_tokens'),
                ('cached image', 'cached_image_tokens', 'input_image_tokens'),
                (
                    'input media',
                    'input_audio_tokens - cached_audio_tokens + input_image_tokens - cached_image_tokens',
                    'input_tokens - cached_tokens - cache_write_tokens',
                ),
                ('reasoning', 'reasoning_tokens', 'output_tokens'),
                ('output media', 'output_audio_tokens + output_image_tokens', 'output_tokens'),
            ] %}
                when '{{ rule }}' then {{ llm_message(more_than.format(parts, whole)) }}
            {% endfor %}
            when 'cache word'
                then 'response_cache is "' || left(calls.response_cache, 40) || '", not hit, write or gateway_hit'
            when 'owner word' then 'cache_owner is "' || left(calls.cache_owner, 40) || '", not own or platform'
        end as reason
    from {{ ref('int_llm__checked_calls') }} as calls
    inner join rejected_kinds
        on case when calls.broken_rule is not null then calls.kind_key end = rejected_kinds.kind_key
)

select
    row_key,
    source_file,
    source_row,
    -- A table's rows have no numbers, so they go by their time and id.
    case
        when source_row is not null then reason
        else
            reason || coalesce('; ts is ' || {{ llm_string('logged_at') }}, '')
            || coalesce('; request_id is ' || left(request_id, 80), '')
    end as reject_reason
from worded
