{# What a call says about who made it, and why. #}
{% macro llm_tag_columns() %}
    {{ return(['team', 'biz_line', 'feature', 'user_id', 'session_id', 'operation_id', 'api_key']) }}
{% endmacro %}


{# The tags of int_llm__checked_calls, trimmed. #}
{% macro llm_trimmed_tags(table='') -%}
    {% for tag in llm_tag_columns() %}{{ llm_text(table ~ tag) }} as {{ tag }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}


{# The rest of what a logged row says and the ledger keeps, which no duplicate or owner can change. #}
{% macro llm_fact_columns() %}
    {{ return([
        'row_key', 'source_file', 'source_row', 'request_id', 'calls', 'status', 'response_cache',
        'cache_owner', 'has_usage', 'is_sum', 'cost_basis',
    ] + llm_usage_columns()) }}
{% endmacro %}


{# A logged id, unless it is what a logger writes for want of one. #}
{% macro llm_request_id() -%}
    case
        -- Trimming ten million distinct ids takes seconds, and hardly any needs it.
        when ascii(request_id) between 33 and 126 and bit_length(request_id) > 72 and request_id not like '% '
            then request_id
        when not {{ llm_matches(llm_word('request_id'), 'none|null|n/a|nan|-|0|unknown|undefined') }}
            and {{ llm_word('request_id') }} <> {{ llm_literal('\\n') }}
            then {{ llm_text('request_id') }}
    end
{%- endmacro %}


{# A call that was served, and whose log does not say how much it used. #}
{% macro llm_lacks_usage() -%}
    not has_usage and status = 'ok' and charged_cost is null and response_cache is distinct from 'gateway_hit'
{%- endmacro %}


{#
    Each reason to reject a row, as its condition and its message. The first that holds is given.
    They come in two stages, since only counts that are in range can be added without overflow.
#}
{% macro llm_call_checks() %}
    {% set ranges = [
        ('problem is not null', '{problem}'),
        ('logged_at is null', 'ts is blank'),
        ("logged_at < timestamp '2020-01-01 00:00:00'", 'ts {logged_at} is before 2020'),
        ('logged_at >= ' ~ llm_future(), 'ts {logged_at} is in the future'),
        ('logged_model is null', 'model is blank'),
    ] %}
    {% for count in ['calls'] + llm_usage_columns() %}
        {% do ranges.append((
            count ~ ' not between 0 and 10000000000000',
            count ~ ' is {' ~ count ~ '}, not a count between 0 and 10 trillion',
        )) %}
    {% endfor %}
    {% set checks = [('calls = 0 and input_tokens + output_tokens > 0', 'calls is 0, but there are tokens')] %}
    {% for parts, whole in [
        ('cached_tokens + cache_write_tokens', 'input_tokens'),
        ('cache_write_long_tokens', 'cache_write_tokens'),
        ('cached_audio_tokens + cached_image_tokens', 'cached_tokens'),
        ('cached_audio_tokens', 'input_audio_tokens'),
        ('cached_image_tokens', 'input_image_tokens'),
        (
            'input_audio_tokens - cached_audio_tokens + input_image_tokens - cached_image_tokens',
            'input_tokens - cached_tokens - cache_write_tokens',
        ),
        ('reasoning_tokens', 'output_tokens'),
        ('output_audio_tokens + output_image_tokens', 'output_tokens'),
    ] %}
        {% do checks.append((
            parts ~ ' > ' ~ whole,
            parts ~ ' ({' ~ parts ~ '}) is more than ' ~ whole ~ ' ({' ~ whole ~ '}), which must include it',
        )) %}
    {% endfor %}
    {{ return([ranges, checks + [
        (
            'not ' ~ llm_is_one_of('response_cache', ['hit', 'write', 'gateway_hit', 'miss', 'none']),
            'response_cache is "{left(response_cache, 40)}", not hit, write or gateway_hit',
        ),
        ("cache_owner not in ('own', 'platform')", 'cache_owner is "{left(cache_owner, 40)}", not own or platform'),
    ]]) }}
{% endmacro %}
