{# An input's rows as raw_llm__files published them. #}
{% macro llm_live_input(shape) -%}
    {{ ref('raw_llm__files').incorporate(path={'identifier': 'raw_llm__' ~ shape}) }}
{%- endmacro %}
