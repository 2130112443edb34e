{# The ledger loads the seeds that are named after its own, and cuts a whole API key short on the way. dbt loads the others. #}
{% macro default__load_csv_rows(model, rows) %}
    {{ return(llm_ledger.load_csv_rows(model, rows)) }}
{% endmacro %}
