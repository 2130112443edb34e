{#
    A table or a view that DuckDB replaces in one statement. dbt's own take a dozen, to swap names and
    look after indexes and foreign keys, which on a small ledger is most of a model's time. A contract
    is enforced as dbt's own do.
#}
{% materialization working_table, adapter='duckdb' %}{{ return(llm_ledger.llm_replace('table')) }}{% endmaterialization %}

{% materialization working_view, adapter='duckdb' %}{{ return(llm_ledger.llm_replace('view')) }}{% endmaterialization %}


{% macro llm_replace(type) %}
    {%- set existing = load_relation(this) -%}
    {%- do adapter.drop_relation(existing) if existing and existing.type != type -%}
    {%- do llm_ledger.llm_run_hooks(pre_hooks) -%}
    {%- set has_contract = config.get('contract').enforced -%}
    {%- do get_assert_columns_equivalent(sql) if has_contract -%}
    {% call statement('main', auto_begin=false) %}
        create or replace {{ type }} {{ this }} as ({{ get_select_subquery(sql) if has_contract else sql }}
        )
    {% endcall %}
    {%- do persist_docs(this.incorporate(type=type), model) -%}
    {%- do llm_ledger.llm_run_hooks(post_hooks) -%}
    {{ return({'relations': [this.incorporate(type=type)]}) }}
{% endmacro %}


{% macro llm_run_hooks(hooks) %}
    {%- for hook in hooks -%}
        {%- set statements = render(hook.sql) | trim -%}
        {%- do run_query(statements) if statements -%}
    {%- endfor -%}
{% endmacro %}
