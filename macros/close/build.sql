{#
    A close takes the books as the last build left them, so that what is closed is what was reviewed.
    In a host project, an operation finds the ledger's macros only by their full names.
#}

{# The last build, if it was whole, finished, and made from the vars and seeds that are in force now. #}
{% macro llm_closable_build(action) %}
    {% set again = ' Build again, then close with the same --vars.' %}
    {% set start = llm_ledger.llm_only_row('raw_llm__build') %}
    {% if not start %}
        {% do llm_ledger.llm_refuse(action, 'this database has not been built.' ~ again) %}
    {% elif not start.is_whole %}
        {% do llm_ledger.llm_refuse(action, 'the last run was --empty, or left out models or seeds.' ~ again) %}
    {% endif %}
    {% set built, now = fromjson(start.vars), llm_ledger.llm_vars_in_force() %}
    {% for name in (built | list + now | list) if built.get(name) != now.get(name) %}
        {% do llm_ledger.llm_refuse(action, name ~ ' was ' ~ built.get(name, 'not set') ~ ' in the last build, and is '
            ~ now.get(name, 'not set') ~ ' now.' ~ again) %}
    {% endfor %}
    {% for name, checksum in llm_ledger.llm_seed_checksums().items() if fromjson(start.seed_checksums).get(name) != checksum %}
        {% do llm_ledger.llm_refuse(action, name ~ '.csv has changed since the last build.' ~ again) %}
    {% endfor %}
    {% if load_relation(ref('rpt_llm__data_issues')) %}
        {% do llm_ledger.llm_refuse_if_any(action, 'the last build has errors.', run_query(
            "select kind || coalesce(' in ' || source_file, '') || ': ' || detail from " ~ ref('rpt_llm__data_issues')
            ~ " where severity = 'error' order by 1 limit 21"
        )) %}
    {% endif %}
    {% set end = llm_ledger.llm_only_row('out_llm__build') %}
    {% if not end or end.build_id != start.build_id %}
        {% do llm_ledger.llm_refuse(action, 'the last build did not finish, or a month was reopened since.' ~ again) %}
    {% elif end.books_fingerprint != run_query(llm_ledger.llm_books_fingerprint())[0][0] %}
        {% do llm_ledger.llm_refuse(action, 'a part of the books has been rebuilt on its own.' ~ again) %}
    {% endif %}
    {% do adapter.dispatch('llm_check_files', 'llm_ledger')(action) %}
    {{ return(end) }}
{% endmacro %}

{% macro default__llm_check_files(action) %}{% endmacro %}


{% macro llm_only_row(name) %}
    {{ return(load_relation(ref(name)) and run_query('select * from ' ~ ref(name)) | first) }}
{% endmacro %}


{# The vars of dbt_project.yml that have a value. A test holds the two lists equal. #}
{% macro llm_vars_in_force() %}
    {%- set given = {} -%}
    {%- for name in '
        llm_alert_min_cost llm_alert_min_share llm_batch_share llm_billing_account llm_bills_relation
        llm_cache_target_hit_rate llm_cache_write_share llm_calls_relation llm_chargeback_from llm_clearing_account
        llm_consumer_factor llm_consumers_per_week llm_costs_relation llm_currency llm_data_dir llm_expense_account
        llm_log_timezone llm_long_prompt_tokens llm_max_rejected_rows llm_off_peak_share llm_outcomes_relation
        llm_output_dir llm_reconciliation_floor llm_reconciliation_tolerance llm_report_language llm_start_date
        llm_timezone llm_trim_share
    '.split() if execute and var(name, none) not in (none, '') -%}
        {%- do given.update({name: var(name) | string}) -%}
    {%- endfor -%}
    {{ return(given) }}
{% endmacro %}


{# By name, of the seeds that the staging models read: the ledger's own, or those that a host keeps in their place. #}
{% macro llm_seed_checksums() %}
    {%- set checksums = {} -%}
    {%- for node in (graph.nodes.values() if execute else []) if node.fqn[:3] == ['llm_ledger', 'staging', 'seeds'] -%}
        {%- for id in node.depends_on.nodes if id.startswith('seed.') -%}
            {%- do checksums.update({graph.nodes[id].name: graph.nodes[id].checksum.checksum}) -%}
        {%- endfor -%}
    {%- endfor -%}
    {{ return(dict(checksums | dictsort)) }}
{% endmacro %}


{# Changes if a table that a close seals is rebuilt otherwise. #}
{% macro llm_books_fingerprint() -%}
    select {{ llm_ledger.llm_string('coalesce(sum(mod(row_hash, 1099511627776)), 0)') }}
    from (
        {%- for name in ['fct_llm__journal', 'fct_llm__allocations', 'rpt_llm__chargeback', 'rpt_llm__reconciliation'] %}
        {{ 'union all' if not loop.first }} select {{ llm_ledger.llm_spell('row_hash', 'sealed') }} as row_hash from {{ ref(name) }} as sealed
        {%- endfor %}
    ) as books
{%- endmacro %}
