{# Where Spark, or dbt-spark, would give a wrong figure if left to itself. #}

{% macro llm_check_spark_session() %}
    {%- set zone = run_query('select current_timezone()')[0][0] -%}
    {%- if zone not in ('UTC', 'Etc/UTC', 'GMT', 'Z', '+00:00') -%}
        {{ exceptions.raise_compiler_error(
            "Spark's session time zone is " ~ zone ~ ', which would move calls to other days. Put'
            ~ ' spark.sql.session.timeZone: UTC under server_side_parameters in the profile. The zone of the'
            ~ ' reports is llm_timezone.'
        ) }}
    {%- endif -%}
{% endmacro %}


{% macro llm_check_spark_loader(seed) %}
    {%- if (target.method == 'session' or seed.name in llm_ledger.llm_key_seeds()) and llm_ledger.llm_dbt_loads_seeds() -%}
        {{ exceptions.raise_compiler_error(
            'dbt-spark stores the keys in ' ~ seed.original_file_path ~ ' whole, and in session mode its blanks as the text None.'
            ~ ' Add this macro to your project: {% macro spark__load_csv_rows(model, rows) %}'
            ~ '{{ return(llm_ledger.llm_load_seed(model, rows)) }}{% endmacro %}'
        ) }}
    {%- endif -%}
{% endmacro %}


{#
    dbt run-operation llm_ledger.export_marts --args '{to: /exports/llm}'

    A folder of Parquet for each mart, for `llm-ledger pages` and for BI tools. The calls are large,
    and go only with `calls: true`.
#}
{% macro export_marts(to, calls=false) %}
    {%- if target.type != 'spark' -%}
        {{ exceptions.raise_compiler_error('export_marts is for Spark. On DuckDB, every build writes marts/.') }}
    {%- elif load_relation(ref('llm_ledger', 'out_llm__build')) is none -%}
        {{ exceptions.raise_compiler_error(
            'There are no marts to export. Build, and correct any error that stops the build.'
        ) }}
    {%- endif -%}
    {%- for mart in graph.nodes.values() if mart.resource_type == 'model' and mart.fqn[:2] == ['llm_ledger', 'marts']
        and (calls or mart.name != 'fct_llm__calls') -%}
        {%- do run_query('insert overwrite directory ' ~ llm_ledger.llm_literal(to ~ '/' ~ mart.name)
            ~ ' using parquet select * from ' ~ mart.relation_name) -%}
    {%- endfor -%}
    {%- do log('The marts are in ' ~ to ~ '. For the pages, run: llm-ledger pages ' ~ to, info=true) -%}
{% endmacro %}
