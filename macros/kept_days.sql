{#
    A table that keeps its early days from the last build, if nothing that they rest on has changed.

    A model's `dated_by`, in its meta, is the day that each of its rows bears on. A row of a kept model
    may rest only on rows that are dated at most three days after it: zones move a call by up to 26
    hours, and a copy of it may be 24 more away. A row with no date is never kept.

    The hashes of its inputs are the table's comment, so they are written and dropped with it.
#}
{% materialization kept_days, adapter='duckdb' %}
    {%- set hashes = llm_ledger.llm_input_hashes(sql) if llm_ledger.llm_can_keep_days() else {} -%}
    {%- set first_changed = llm_ledger.llm_first_changed_day(load_cached_relation(this), hashes) -%}
    {%- set is_stale = 'coalesce(' ~ config.meta_get('dated_by') ~ " >= getvariable('llm_since'), true)" -%}
    {%- set statements %}
        {%- if first_changed == 'always' %}
        create or replace table {{ this }} as ({{ sql }}
        );
        {%- else %}
        set variable llm_since = date '{{ first_changed }}' - 3;
        delete from {{ this }} where {{ is_stale }};
        insert into {{ this }} select * from ({{ sql }}
        ) as computed where {{ is_stale }};
        reset variable llm_since;
        {%- endif %}
        comment on table {{ this }} is '{{ tojson(hashes, sort_keys=true) }}'
    {% endset %}
    {{ return(llm_ledger.llm_write_table(statements)) }}
{% endmaterialization %}


{# For a kept model: the rows that it must read, which are those of its stale days and of so many before. #}
{% macro llm_is_due(at, days_before=0) %}
    {{- adapter.dispatch('llm_is_due', 'llm_ledger')(at, days_before) -}}
{% endmacro %}
{% macro default__llm_is_due(at, days_before) %}true{% endmacro %}
{% macro duckdb__llm_is_due(at, days_before) -%}
    (
        getvariable('llm_since') is null or {{ at }} is null
        or {{ at }} >= cast(getvariable('llm_since') as date) - {{ days_before }}
    )
{%- endmacro %}


{# For a kept model: a condition that only saves work, so that a change in it makes no day stale. #}
{% macro llm_shortcut(condition) -%}
    /* shortcut */ {{ condition }} /* end of shortcut */
{%- endmacro %}


{% macro llm_can_keep_days() %}
    {%- set models = llm_ledger.llm_ancestors(model)
        | selectattr('resource_type', 'eq', 'model') | rejectattr('config.materialized', 'eq', 'ephemeral')
        | map(attribute='unique_id') | list -%}
    {#- A warehouse table has no digest, and hashing its calls costs more than summing them. -#}
    {%- set reads_table = 'model.llm_ledger.raw_llm__table_calls' in models -%}
    {#- A model that this run leaves out may hold row keys that now belong to other days' calls. -#}
    {%- set is_partial = models | reject('in', selected_resources) | list -%}
    {{ return(not reads_table and not is_partial) }}
{% endmacro %}


{# The first day whose hash is not the one that the table was built with, or `always`. #}
{% macro llm_first_changed_day(table, hashes) %}
    {%- if not hashes or not table or not table.is_table or should_full_refresh() -%}
        {{ return('always') }}
    {%- endif -%}
    {%- set comment = run_query(
        'select comment from duckdb_tables() where (database_name, schema_name, table_name) = '
        ~ llm_ledger.llm_catalog_name(table.database, table.schema, table.identifier)
    ).columns[0].values() | select | join -%}
    {%- set before = fromjson(comment, {}) or {} -%}
    {%- set changed = [] -%}
    {%- for day in hashes | list + before | list if hashes.get(day) != before.get(day) -%}
        {%- do changed.append(day) -%}
    {%- endfor -%}
    {{ return('always' if 'always' in changed else changed | min if changed else '9999-01-01') }}
{% endmacro %}


{#
    For each day, a hash of what the current model rests on: the rows of the tables that it reads,
    through views too. The SQL, and the rows with no date, go under `always`.
#}
{% macro llm_input_hashes(model_sql) %}
    {%- set views = ['view', 'ephemeral'] -%}
    {%- set inputs = llm_ledger.llm_ancestors(model, through=views) -%}
    {%- set logic = modules.re.sub('(?s)/[*] shortcut [*]/.*?/[*] end of shortcut [*]/', '', model_sql) -%}
    {%- set future = llm_ledger.llm_future_day() -%}
    {%- set query -%}
        with inputs (day, input) as (
            select cast(null as date), hash(version(), '{{ local_md5(logic) }}')
            -- The views name the first day that is in the future. It moves daily, and bears on no earlier one.
            union all select date '{{ future }}', hash('future')
            union all select null, hash(replace(sql, '{{ future }}', '')) from duckdb_views()
            where (database_name, schema_name, view_name) in (
                {%- for view in inputs if view.config.materialized in views %}
                {{ llm_ledger.llm_catalog_name(view.database, view.schema, view.alias) }},
                {%- endfor %}
                ('', '', '')
            )
            {%- for table in inputs if table.config.materialized not in views %}
            union all
            select cast({{ table.config.meta.get('dated_by', 'null') }} as date), hash('{{ table.name }}', *columns(*))
            from {{ table.relation_name }}
            {%- endfor %}
        )

        -- Absurd days are brought within the years whose text sorts as they do.
        select coalesce(cast(plain_day as string), 'always'), cast(sum(hash(input)) as string)
        from (select case when day >= '2000-01-01' then least(day, '9999-01-01') end as plain_day, input from inputs)
        group by plain_day
    {%- endset -%}
    {%- set hashes = {} -%}
    {%- for day, hash in run_query(query) %}{% do hashes.update({day: hash}) %}{% endfor -%}
    {{ return(hashes) }}
{% endmacro %}


{# The nodes that `node` rests on, or only those that it reads `through` these materializations. #}
{% macro llm_ancestors(node, through=none) %}
    {%- set found = {} -%}
    {%- for id in node.depends_on.nodes if id in graph.nodes and id not in found recursive -%}
        {%- do found.update({id: graph.nodes[id]}) -%}
        {%- do loop(found[id].depends_on.get('nodes', [])) if through is none or found[id].config.materialized in through -%}
    {%- endfor -%}
    {{ return(found.values() | list) }}
{% endmacro %}


{% macro llm_catalog_name(database, schema, name) -%}
    ({% for part in [database, schema, name] %}{{ llm_ledger.llm_literal(part) }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}
