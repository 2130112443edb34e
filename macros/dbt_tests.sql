{# Makes the caller wait for models that write files, on the engine that has them. #}
{% macro llm_after(outputs) %}
    {%- for output in outputs if target.type == 'duckdb' -%}
        {%- do ref(output) -%}
    {%- endfor -%}
{% endmacro %}


{#
    Whether a test may read a model. dbt runs a test as soon as one of its models is selected, and
    the others may then be old or missing. A run of tests alone reads them all.
#}
{% macro llm_is_testable(name) %}
    {%- set builds_models = execute and modules.re.search('(^| )model[.]', selected_resources | join(' ')) -%}
    {{ return(not builds_models or 'model.llm_ledger.' ~ name in selected_resources) }}
{% endmacro %}
