{# The rows of one input: calls, bills, costs or outcomes. #}
{% macro llm_input(shape) -%}
    {{ llm_live_input(shape) }}
{%- endmacro %}
