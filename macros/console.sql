{# Ends a build with what a person needs: the rows of each failed test, or else the headline figures. #}
{% macro llm_report_run(results) %}
    {% if execute and not flags.EMPTY %}
        {% set statuses = {} %}
        {% for result in results if result.node.package_name == 'llm_ledger' %}
            {% do statuses.update({result.node.name: result.status | string}) %}
            {% if result.node.resource_type == 'test' and result.status == 'fail' %}
                {% do llm_ledger.llm_print_failures(result) %}
            {% endif %}
        {% endfor %}
        {% if statuses.get('rpt_llm__monthly') == 'success' and statuses.get('rpt_llm__reconciliation') == 'success' %}
            {% do llm_ledger.llm_print_summary() %}
        {% endif %}
        {% if statuses.get('out_llm__reports') == 'success' %}
            {% do llm_ledger.llm_print_pages() %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro llm_print_failures(result, most=40) %}
    {% set rows = run_query('select * from (\n' ~ result.node.compiled_code ~ '\n) as failures limit ' ~ most) %}
    {% set lines = ['', result.node.name ~ ' failed:'] %}
    {% for row in rows %}
        {% do lines.append('  - ' ~ modules.re.sub('[\\x00-\\x1f\\x7f-\\x9f]', ' ', row.values() | join(', '))) %}
    {% endfor %}
    {% if result.failures > most %}
        {% do lines.append('  ... and ' ~ (result.failures - most) ~ ' more, which the marts list.') %}
    {% endif %}
    {% do log(lines | join('\n') ~ '\n', info=true) %}
{% endmacro %}


{# A model's relation, where `ref` is not to be had: in a hook's macro or an operation. #}
{% macro llm_relation(name) %}
    {{ return(graph.nodes['model.llm_ledger.' ~ name].relation_name) }}
{% endmacro %}


{% macro llm_print_summary() %}
    {% set relation = llm_ledger.llm_relation %}
    {% set totals = run_query('
        select
            min(run.first_day), min(run.today), min(run.currency), sum(months.calls),
            cast(sum(months.cost) as double), cast(sum(months.saving) as double),
            cast(sum(months.platform_saving) as double), sum(months.untagged_share * cast(months.cost as double))
        from ' ~ relation('rpt_llm__monthly') ~ ' as months cross join ' ~ relation('int_llm__run') ~ ' as run
    ')[0] %}
    {% set first_day, today, currency, calls, cost, saving, platform_saving, untagged = totals %}
    {% set tallies = {} %}
    {% for name, query in {
        'statuses': 'select status, count(*) from ' ~ relation('rpt_llm__reconciliation'),
        'warnings': 'select kind, sum(row_count) from ' ~ relation('rpt_llm__data_issues'),
    }.items() %}
        {% set parts = [] %}
        {% for label, count in run_query(query ~ ' group by 1 order by 1') %}
            {% do parts.append('{:,} {}'.format((count or 0) | int, label)) %}
        {% endfor %}
        {% do tallies.update({name: parts | join(', ') or 'none'}) %}
    {% endfor %}
    {% set money = (currency or '') ~ (' {:,.2f}' if (cost or 0) | abs >= 1 else ' {:.6f}') %}
    {% do log([
        '',
        'llm_ledger, ' ~ first_day ~ ' to ' ~ today ~ (' (the made-up sample)' if llm_ledger.llm_uses_sample() else ''),
        '  Calls           ' ~ '{:,}'.format((calls or 0) | int),
        '  Cost            ' ~ money.format(cost or 0),
        '  Cache saving    ' ~ money.format(saving or 0) ~ ', and ' ~ money.format(platform_saving or 0) ~ " by providers' own caches",
        '  Untagged share  ' ~ '{:.1%}'.format((untagged or 0) / cost if cost else 0),
        '  Reconciliation  ' ~ tallies.statuses,
        '  Warnings        ' ~ tallies.warnings,
        '',
    ] | join('\n'), info=true) %}
{% endmacro %}


{% macro llm_print_pages() %}
    {% set folder = (var('llm_output_dir', none) or 'output') | string %}
    {% set newest = run_query(
        'select max(path) from ' ~ llm_ledger.llm_relation('out_llm__reports') ~ " where path like 'reports/monthly-%.html'"
    )[0][0] %}
    {% if newest %}
        {% do log([
            '',
            '  All pages       ' ~ folder ~ '/reports/index.html',
            '  Latest month    ' ~ folder ~ '/' ~ newest,
            '  For BI tools    ' ~ folder ~ '/marts/',
            '',
        ] | join('\n'), info=true) %}
    {% elif not run_query('select 1 from ' ~ llm_ledger.llm_relation('out_llm__notice')) %}
        {% do log('The Python package llm-ledger is not installed, so the marts were built but no files:'
            ~ ' pages, workbooks, Parquet copies and closes need it.', info=true) %}
    {% endif %}
{% endmacro %}
