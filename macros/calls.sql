{# What a call says about who made it, and why. #}
{% macro llm_tag_columns() %}
    {{ return(['team', 'biz_line', 'feature', 'user_id', 'session_id', 'operation_id', 'api_key']) }}
{% endmacro %}


{# Equal for two rows that may be one call, and cheap enough to take of every row. #}
{% macro llm_fingerprint() -%}
    case
        when request_id is not null then {{ llm_hash(['request_id', 'input_tokens']) }}
        else {{ llm_hash(['logged_at', 'input_tokens', 'output_tokens', 'feature', 'user_id', 'session_id']) }}
    end
{%- endmacro %}


{# The columns of a call that neither a duplicate nor an owner can change. #}
{% macro llm_untagged_call_columns() %}
    {{ return([
        'row_key', 'source_file', 'source_row', 'request_id', 'called_at', 'call_date', 'week_start',
        'month_start', 'bill_date', 'model', 'rate_key', 'calls', 'status', 'response_cache',
        'cache_owner', 'has_usage', 'native_charged_cost', 'charged_cost',
    ] + llm_usage_columns()) }}
{% endmacro %}


{# A call that was served, and whose log does not say how much it used. #}
{% macro llm_lacks_usage() -%}
    not has_usage and status = 'ok' and charged_cost is null and response_cache is distinct from 'gateway_hit'
{%- endmacro %}
