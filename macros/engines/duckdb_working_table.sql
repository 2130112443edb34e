{#
    A table that DuckDB replaces in one statement. dbt's `table` takes a dozen, to swap names and look
    after indexes and foreign keys, which on a small ledger is most of a model's time.
#}
{% materialization working_table, adapter='duckdb' %}
    {%- set existing = load_relation(this) -%}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {%- do adapter.drop_relation(existing) if existing and not existing.is_table -%}
    {% call statement('main') %}create or replace table {{ this }} as ({{ sql }}
    ){% endcall %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}
