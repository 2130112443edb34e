{# The distinct values of a model's column, for SQL that is written only where it has work to do. #}
{% macro llm_built_values(relation, column, condition='true') %}
    {%- if not execute or flags.EMPTY or load_relation(relation) is none -%}
        {{ return([]) }}
    {%- endif -%}
    {%- set found = run_query('select distinct ' ~ column ~ ' from ' ~ relation ~ ' where ' ~ condition) -%}
    {{ return(found.columns[0].values() | list) }}
{% endmacro %}


{# Every word that any row has in a text of words. #}
{% macro llm_built_words(relation, words) %}
    {{ return((llm_built_values(relation, words) | select | join(' ')).split()) }}
{% endmacro %}
