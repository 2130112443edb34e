{# On DuckDB the archive is the folder closed/, which the Python package reads and writes. #}

{# One of the views that raw_llm__closes publishes, with every column even where no close has it. #}
{% macro duckdb__llm_archive(name) -%}
    (
        select * from {{ llm_closes().incorporate(path={'identifier': 'raw_llm__closed_' ~ name}) }}
        union all by name
        select
            {%- for column, type in llm_archive_columns(name).items() %} cast(null as {{ type }}) as {{ column }},{% endfor %}
        where false
    )
{%- endmacro %}
