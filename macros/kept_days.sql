{#
    A table that keeps its early days from the last build, if nothing that they rest on has changed.

    What they rest on is found in the graph: the text of the model and of the views that it reads, and
    the rows of the tables beneath those. A table's `dated_by` (in its meta) gives the day that each row
    bears on. Without one, a row bears on all days. Each day's rows are hashed, and the hashes are kept
    in the table's comment, so that they are written and dropped with it.
#}
{% materialization kept_days, adapter='duckdb' %}
    {%- set table = this.incorporate(type='table') -%}
    {%- set existing = load_cached_relation(this) -%}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}

    {#- A warehouse table has no digest, and hashing its calls costs more than summing them. -#}
    {%- set inputs = {} if llm_ledger.llm_reads_table('calls') else llm_ledger.llm_inputs_by_day(sql) -%}
    {%- set since = llm_ledger.llm_first_stale_day(existing, inputs) -%}
    {%- set is_stale = config.meta_get('dated_by') ~ " >= getvariable('llm_since')" -%}
    {%- do adapter.drop_relation(existing) if existing and not existing.is_table -%}
    {% call statement('main') %}
        {%- if since %}
        set variable llm_since = {{ since }};
        delete from {{ table }} where {{ is_stale }};
        insert into {{ table }} select * from ({{ sql }}
        ) as computed where {{ is_stale }};
        reset variable llm_since;
        {%- else %}
        create or replace table {{ table }} as ({{ sql }}
        );
        {%- endif %}
        comment on table {{ table }} is '{{ tojson(inputs, sort_keys=true) }}'
    {% endcall %}

    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{# For a kept_days model: whether a time or a day is stale, or within so many days before the first that is. #}
{% macro llm_is_due(at, days_before=0) %}
    {{- adapter.dispatch('llm_is_due', 'llm_ledger')(at, days_before) -}}
{% endmacro %}
{% macro default__llm_is_due(at, days_before) %}true{% endmacro %}
{% macro duckdb__llm_is_due(at, days_before) -%}
    (getvariable('llm_since') is null or {{ at }} >= cast(getvariable('llm_since') as date) - {{ days_before }})
{%- endmacro %}


{# The first day to compute again, as SQL, or none if that is every day. #}
{% macro llm_first_stale_day(existing, inputs) %}
    {%- if not inputs or not existing or not existing.is_table or should_full_refresh() -%}
        {{ return(none) }}
    {%- endif -%}
    {%- set comments = run_query(
        'select comment from duckdb_tables() where (database_name, schema_name, table_name) = '
        ~ llm_ledger.llm_catalog_name(existing.database, existing.schema, existing.identifier)
    ).columns[0].values() | select | list -%}
    {%- set before = fromjson(comments | join, {}) or {} -%}
    {%- set changed = ['2999-01-01'] -%}
    {%- for day in inputs | list + before | list if inputs.get(day) != before.get(day) -%}
        {%- do changed.append(day) -%}
    {%- endfor -%}
    {#- Zones move a call by up to 26 hours, and a copy of it may be 24 more away. -#}
    {{ return(none if 'always' in changed else "date '" ~ changed | min ~ "' - 3") }}
{% endmacro %}


{# A hash of all that the current model rests on, for each day and for `always`. #}
{% macro llm_inputs_by_day(model_sql) %}
    {%- set tables, views = {}, {} -%}
    {%- do llm_ledger.llm_find_inputs(model, tables, views) -%}
    {%- set future = llm_ledger.llm_future_day() -%}
    {%- set logic = modules.re.sub('(?m)^.*-- changes no row$', '', model_sql) -%}
    {%- set hashes -%}
        select
            case when day >= date '2020-02-01' then cast(least(day, date '2999-01-01') as string) else 'always' end,
            cast(sum(day_hash) as string)
        from (select day, sum(hash(input)) as day_hash from (
            select cast(null as date) as day, hash(version(), '{{ local_md5(logic) }}') as input
            -- The views name the first day that is in the future. It moves daily, and bears on no earlier one.
            union all select date '{{ future }}', hash('future')
            union all select null, hash(replace(sql, '{{ future }}', '')) from duckdb_views()
            where (database_name, schema_name, view_name) in ({{ views.values() | join(', ') }})
            {%- for name, day in tables.items() %}
            union all select cast({{ day }} as date), hash({{ llm_ledger.llm_literal(name) }}, *columns(*)) from {{ name }}
            {%- endfor %}
        ) as inputs group by day) as days
        group by all
    {%- endset -%}
    {%- set inputs = {} -%}
    {%- for day, hash in run_query(hashes) %}{% do inputs.update({day: hash}) %}{% endfor -%}
    {{ return(inputs) }}
{% endmacro %}


{% macro llm_find_inputs(node, tables, views) %}
    {%- for parent_id in node.depends_on.nodes -%}
        {%- set parent = graph.nodes[parent_id] -%}
        {%- if parent.config.materialized in ('view', 'ephemeral') -%}
            {%- do views.update({
                parent.unique_id: llm_ledger.llm_catalog_name(parent.database, parent.schema, parent.alias)
            }) -%}
            {%- do llm_ledger.llm_find_inputs(parent, tables, views) -%}
        {%- else -%}
            {%- do tables.update({parent.relation_name: parent.config.meta.get('dated_by', 'null')}) -%}
        {%- endif -%}
    {%- endfor -%}
{% endmacro %}


{% macro llm_catalog_name(database, schema, name) -%}
    ({% for part in [database, schema, name] %}{{ llm_ledger.llm_literal(part) }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}
