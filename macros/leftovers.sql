{# Not portable. Each goes with its last use. #}

{% macro llm_count(count, where=none) -%}
    cast(coalesce(sum({{ 'case when ' ~ where ~ ' then ' ~ count ~ ' end' if where else count }}), 0) as bigint)
{%- endmacro %}

{% macro llm_row_id() %}{{ 'monotonically_increasing_id()' if target.type == 'spark' else 'row_number() over ()' }}{% endmacro %}

{% macro llm_parse_instant(text) -%}
    case
        when {{ 'false' if target.type == 'spark' else llm_contains(text, ':.*[Z+-]') }}
            then {{ 'null' if target.type == 'spark' else "timezone('UTC', try_cast(" ~ text ~ " as timestamptz))" }}
        else try_cast({{ text }} as timestamp)
    end
{%- endmacro %}

