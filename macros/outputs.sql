{# Makes the caller wait for models that write files, on the engine that has them. #}
{% macro llm_after(outputs) %}
    {%- for output in outputs if target.type == 'duckdb' -%}
        {%- do ref(output) -%}
    {%- endfor -%}
{% endmacro %}
