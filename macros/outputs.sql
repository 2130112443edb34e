{# What a rule matches, fit to be shown: pages are passed around, and a logged key may be the secret itself. #}
{% macro llm_shown_value(match_on, value) -%}
    case
        when {{ match_on }} = 'api_key' and length({{ value }}) > 16
            then left({{ value }}, 4) || '...' || right({{ value }}, 4)
        else {{ value }}
    end
{%- endmacro %}


{# Makes the caller wait for models that write files, on the engine that has them. #}
{% macro llm_after(outputs) %}
    {%- for output in outputs if target.type == 'duckdb' -%}
        {%- do ref(output) -%}
    {%- endfor -%}
{% endmacro %}
