{#
    dbt run-operation close_month --args '{month: 2026-08, reason: the bill is late}'

    Closes a built month, and any open one before it. The models in outputs/close/ say what stands in
    its way and which rows it keeps. docs/closing.md has the rules.
#}
{% macro close_month(month=none, reason=none) %}
    {% set name, reason = llm_ledger.llm_month_name('close', month), llm_ledger.llm_reason(reason) %}
    {% set action, zone = 'close ' ~ name, llm_ledger.llm_zone().strip("'") %}
    {% if run_started_at.astimezone(modules.pytz.timezone(zone)).strftime('%Y-%m') <= name %}
        {% do llm_ledger.llm_refuse(action, 'it is not over in ' ~ zone ~ '.') %}
    {% endif %}
    {% set previous = adapter.dispatch('llm_last_close', 'llm_ledger')(action) %}
    {% if previous and previous.last_month >= name %}
        {% do llm_ledger.llm_refuse(action, 'the books are already closed through ' ~ previous.last_month
            ~ '. Corrections are posted to the first open month.') %}
    {% endif %}
    {% set build = llm_ledger.llm_closable_build(action) %}
    {% set first = llm_ledger.llm_month_after(previous.last_month) if previous else build.first_day.strftime('%Y-%m') %}
    {% if first > name %}
        {% do llm_ledger.llm_refuse(action, 'the books begin in ' ~ first ~ '.') %}
    {% endif %}

    {#- The closing views run here, so they need the engine's settings that the models run with. #}
    {% set settings = graph.nodes['model.llm_ledger.out_llm__build'].config.get('sql_header') %}
    {% do run_query(settings) if settings %}
    {% set blockers = run_query('select detail, blocker, month_start from ' ~ ref('out_llm__close_blockers')
        ~ " where month_start <= date '" ~ name ~ "-01' and (blocker <> 'unconfirmed' or month_start >= date '" ~ first
        ~ "-01') order by detail") %}
    {% for blocker, why in {
        'changed_calls': 'the calls of these days have changed since the build. Build again.',
        'breach': 'the ledger and a bill disagree.',
        'unconfirmed': "no bill confirms some calls. Add the bills, or give a reason: --reason 'the bill is late' to"
            ~ " llm-ledger close, or --args '{month: " ~ name ~ ", reason: the bill is late}' to dbt.",
    }.items() if not (blocker == 'unconfirmed' and reason) %}
        {% do llm_ledger.llm_refuse_if_any(action, why, blockers | selectattr('blocker', 'eq', blocker) | list) %}
    {% endfor %}

    {% set header = {
        'format_version': 1, 'first_month': first, 'last_month': name,
        'closed_at': run_started_at.strftime('%Y-%m-%dT%H:%M:%SZ'), 'reason': reason,
        'previous_close': previous and previous.last_month, 'previous_seal': previous and previous.seal,
        'vars': llm_ledger.llm_vars_in_force(),
    } %}
    {% set contents = llm_ledger.llm_close_contents(header) %}
    {% set total = run_query('select sum(amount) from (' ~ contents.tables.chargeback ~ ') as charges')[0][0] %}
    {% set place = adapter.dispatch('llm_write_close', 'llm_ledger')(action, header, contents) %}
    {% do log('Closed {}: {} {:,.2f}. Back up {}, and build again to see it in the reports.'.format(
        llm_ledger.llm_months_of(header), build.currency, total or 0, place,
    ), info=true) %}
{% endmacro %}


{# Tells the closing models which months close, and returns a query for each table, input and seed that is kept. #}
{% macro llm_close_contents(header) %}
    {% set first, last = "date '" ~ header.first_month ~ "-01'", "date '" ~ header.last_month ~ "-01'" %}
    {% set months, parts = ref('out_llm__closing_months'), llm_ledger.llm_archive_table('parts_draft') %}
    {% do run_query('truncate table ' ~ months) %}
    {% call statement() %}
        insert into {{ months }}
        select
            month_start,
            timestamp '{{ header.closed_at[:19] | replace('T', ' ') }}',
            nullif({{ llm_ledger.llm_literal(header.reason or '') }}, ''),
            {{ llm_ledger.llm_chargeback_mode('month_start', 'chargeback_from') }},
            '{{ header.last_month }}', currency, timezone, start_date
        from (
            select build.*, {{ llm_ledger.llm_add_months(first, 'numbers.id') }} as month_start
            from {{ ref('out_llm__build') }} as build cross join {{ llm_ledger.llm_spell('numbers', 1200) }} as numbers
        ) as months
        where month_start <= {{ last }}
    {% endcall %}
    {% do run_query('drop table if exists ' ~ parts) %}
    {% do run_query('create table ' ~ parts ~ ' as select * from ' ~ ref('out_llm__closing_parts')) %}

    {% set closing = ' between ' ~ first ~ ' and ' ~ llm_ledger.llm_month_end(last) %}
    {% set contents = {'rows': {}, 'seeds': {}, 'tables': {
        'months': 'select * from ' ~ months,
        'parts': 'select * from ' ~ parts,
        'journal': 'select * from ' ~ ref('fct_llm__journal') ~ ' where posting_month' ~ closing,
        'chargeback': 'select posting_month, team, amount, mode from ' ~ ref('rpt_llm__chargeback') ~ ' where posting_month' ~ closing,
        'allocations': 'select * from ' ~ ref('fct_llm__allocations') ~ ' where period_start' ~ closing,
        'reconciliation': 'select * from ' ~ ref('rpt_llm__reconciliation') ~ ' where month_start' ~ closing,
    }} %}
    {#- Only the parts that no earlier close stores. #}
    {% for shape in ['calls', 'costs', 'bills'] %}
        {% set query %}
            select part_id, {{ llm_ledger.llm_logged_columns(shape) }}{{ ', is_own_call' if shape == 'calls' }}
            from {{ ref('out_llm__closing_' ~ shape) }} as kept
            inner join (
                select part_id, source_file, last_seen, row_date from {{ parts }}
                where shape = '{{ shape }}' and stored_in = '{{ header.last_month }}'
            ) as parts using (source_file, last_seen, row_date)
        {% endset %}
        {% do contents.rows.update({shape: query}) %}
    {% endfor %}
    {% for name in llm_ledger.llm_seed_checksums() %}
        {% do contents.seeds.update({name: llm_ledger.llm_seed_rows(name)}) %}
    {% endfor %}
    {{ return(contents) }}
{% endmacro %}
