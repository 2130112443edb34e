{#
    dbt run-operation reopen_month --args '{month: 2026-08, reason: closed by mistake}'

    Undoes the last close, which is set aside and not deleted. docs/closing.md has the rules.
#}
{% macro reopen_month(month=none, reason=none, force=false) %}
    {% set name = llm_ledger.llm_month_name('reopen', month) %}
    {% set action = 'reopen ' ~ name %}
    {% set close = adapter.dispatch('llm_last_close', 'llm_ledger')(action) %}
    {% if not close or close.last_month < name %}
        {% do llm_ledger.llm_refuse(action, 'it is not closed.') %}
    {% elif name < close.first_month %}
        {% do llm_ledger.llm_refuse(action, 'only the last close can be reopened, and that is ' ~ llm_ledger.llm_months_of(close) ~ '.') %}
    {% endif %}

    {% set parts, replaced = ref('int_llm__closed_parts'), ref('int_llm__replaced_rows') %}
    {% set anyway = ' To reopen all the same, give --force to llm-ledger reopen, or force: true to dbt.' %}
    {% if force is not true %}
        {% set build = llm_ledger.llm_only_row('raw_llm__build') %}
        {% if not (build and build.is_whole and load_relation(parts) and load_relation(replaced)) %}
            {% do llm_ledger.llm_refuse(action, 'only a whole build can tell whether its logs are still there. Build first.' ~ anyway) %}
        {% endif %}
        {% set lost %}
            select source_file || ': ' || {{ llm_ledger.llm_string('sum(row_count - coalesce(replaced_rows, 0))') }} || ' of its rows'
            from {{ parts }} as parts
            left join (select part_id, count(*) as replaced_rows from {{ replaced }} group by part_id) as replaced using (part_id)
            where stored_in = '{{ close.last_month }}' and found_in is null and row_count > coalesce(replaced_rows, 0)
            group by source_file order by 1
        {% endset %}
        {% do llm_ledger.llm_refuse_if_any(action, 'its close holds rows that no file or table has any more, and they'
            ~ ' would leave the books. Put them back and build.' ~ anyway, run_query(lost)) %}
    {% endif %}

    {% set note = {'reopened_at': run_started_at.strftime('%Y-%m-%dT%H:%M:%SZ'), 'reason': llm_ledger.llm_reason(reason)} %}
    {% set place = adapter.dispatch('llm_set_close_aside', 'llm_ledger')(action, close.last_month, note, force is true) %}
    {% do log('Reopened {}. Its close is kept in {}, which nothing reads. Build again to see the books open.'.format(
        llm_ledger.llm_months_of(close), place,
    ), info=true) %}
{% endmacro %}
