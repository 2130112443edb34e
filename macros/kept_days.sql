{#
    An incremental model keeps the days whose inputs have not changed. Its column `kept_day` is the
    day that each row bears on. A digests model has a checksum of those inputs for each day, and the
    model keeps a copy of it as <model>__days. The first day on which the two differ is stale, and
    so is every day after it.

    A row may rest on inputs of up to three days later: zones move a call by up to 26 hours, and a
    copy of it may be 24 more away. So the three days before a changed one are stale too.
#}

{# Makes the calling model keep its days, and returns its first stale day as SQL. #}
{% macro llm_keep_days(digests, built_from=none) %}
    {%- set arguments = "('" ~ digests ~ "'" ~ (', ' ~ built_from if built_from else '') ~ ')' -%}
    {%- do config(
        incremental_strategy='append',
        partition_by='kept_day' if target.type == 'spark' else none,
        pre_hook="{{ llm_forget_stale_days('" ~ digests ~ "') }}",
        post_hook='{{ llm_remember_days' ~ arguments ~ ' }}',
    ) -%}
    {%- set since = llm_first_stale_day(ref(digests)) -%}
    {#- With nothing to keep, dbt makes the table anew, since a new release may give it other columns. -#}
    {%- do adapter.drop_relation(load_relation(this)) if since is none and llm_is_keeping() and load_relation(this) -%}
    {{ return("date '" ~ (since or '1900-01-01') ~ "'") }}
{% endmacro %}


{# The one query that runs while a model compiles. None means that no day can be kept. #}
{% macro llm_first_stale_day(digests) %}
    {%- if not (llm_is_keeping() and is_incremental() and load_relation(llm_days_table()) and llm_runs_with_inputs()) -%}
        {{ return(none) }}
    {%- endif -%}
    {%- set query -%}
        select min(case when digest_day < date '1900-01-01' then date '1900-01-01' else digest_day end)
        from (
            select digest_day
            from (select * from {{ digests }} union all select * from {{ llm_days_table() }}) as both_builds
            group by digest_day, digest
            having count(*) = 1
        ) as changed
        where digest_day < date '9999-01-01'
    {%- endset -%}
    {%- set day = run_query(query)[0][0] or modules.datetime.date(9999, 1, 1) -%}
    {{ return(day - modules.datetime.timedelta(days=3) if day.year > 1900 else none) }}
{% endmacro %}


{# The copy of the digests goes first, so that a build that is cut short keeps nothing. #}
{% macro llm_forget_stale_days(digests) %}
    {%- if execute and model.config.materialized == 'incremental' -%}
        {%- set is_stale = "kept_day >= date '" ~ (llm_first_stale_day(ref(digests)) or '1900-01-01') ~ "'" -%}
        {%- do run_query('drop table if exists ' ~ llm_days_table()) -%}
        {%- do adapter.dispatch('llm_delete_days', 'llm_ledger')(is_stale) if load_relation(this) -%}
    {%- endif -%}
{% endmacro %}

{% macro default__llm_delete_days(condition) %}
    {%- do run_query('delete from ' ~ this ~ ' where ' ~ condition) -%}
{% endmacro %}


{# `built_from` is a query for the digests of what the model has really read, if its input can change meanwhile. #}
{% macro llm_remember_days(digests, built_from=none) %}
    {%- if llm_is_keeping() and llm_runs_with_inputs() -%}
        create table {{ llm_days_table() }} as {{ built_from or 'select * from ' ~ ref(digests) }}
    {%- endif -%}
{% endmacro %}


{% macro llm_days_table() %}{{ return(this.incorporate(path={'identifier': this.identifier ~ '__days'})) }}{% endmacro %}


{% macro llm_is_keeping() %}
    {{ return(
        execute and flags.WHICH in ('build', 'run')
        and model.resource_type == 'model' and model.config.materialized == 'incremental'
    ) }}
{% endmacro %}


{# The digests tell what a model reads only if every model that it rests on is in the same run. #}
{% macro llm_runs_with_inputs() %}
    {%- set seen = {} -%}
    {%- for id in model.depends_on.nodes if id.startswith('model.llm_ledger.') and id not in seen recursive -%}
        {%- do seen.update({id: id in selected_resources or graph.nodes[id].config.materialized == 'ephemeral'}) -%}
        {%- do loop(graph.nodes[id].depends_on.nodes) -%}
    {%- endfor -%}
    {{ return(false not in seen.values()) }}
{% endmacro %}


{# Changes with any model, and with the macros that the kept models use, whose checksum a test keeps up to date. #}
{% macro llm_code_checksum() %}
    {%- set models = (graph.nodes.values() if execute else []) | selectattr('package_name', 'eq', 'llm_ledger')
        | selectattr('resource_type', 'eq', 'model') | map(attribute='checksum.checksum') | sort -%}
    {{ return(local_md5(models | join ~ 'macros 7c70f43607f3')) }}
{% endmacro %}


{# The day that a logged time bears on. A row with no usable time is read again in every build. #}
{% macro llm_kept_day(at) -%}
    case
        when {{ at }} >= date '2020-01-01' and {{ at }} < date '9999-01-01' then cast({{ at }} as date)
        else date '9999-01-01'
    end
{%- endmacro %}


{#
    Whether that day is stale, or one of so many before, in a form that lets an engine pass over whole files.
    Where no day is kept there is no test, since DuckDB would expect it to leave few rows and plan for that.
#}
{% macro llm_is_stale(at, since, days_before=0) -%}
    {%- if since == "date '1900-01-01'" -%}
        true
    {%- else -%}
        ({{ at }} >= {{ since }} - {{ days_before }} or {{ at }} < date '2020-01-01' or {{ at }} is null)
    {%- endif -%}
{%- endmacro %}


{# A checksum of a relation's rows for each `day`. With no day, a change makes every day stale. #}
{% macro llm_digests(relation, day="date '1900-01-01'") -%}
    select digest_day, cast(mod(sum(mod(row_hash, 1000000000000)), 1000000000000) as bigint) as digest
    from (
        select {{ day }} as digest_day, {{ llm_spell('row_hash', 'digested') }} as row_hash
        from {{ relation }} as digested
    ) as hashed
    group by digest_day
{%- endmacro %}
