{# Only for Spark: in session mode, dbt-spark would load the blanks of your seeds as the text None. #}
{% macro spark__load_csv_rows(model, rows) %}
    {{ return(llm_ledger.llm_load_seed(model, rows)) }}
{% endmacro %}
