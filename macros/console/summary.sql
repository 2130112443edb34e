{# The lines that sum up a build, from the models that it has `built`. #}
{% macro llm_summary(built) %}
    {% set relation = llm_ledger.llm_relation %}
    {% set first_day, today, currency, calls, cost, saving, platform_saving, untagged = run_query('
        select
            min(first_day), min(today), min(currency), sum(calls), sum(cost), sum(saving), sum(platform_saving),
            sum(untagged_share * cost)
        from ' ~ relation('rpt_llm__monthly') ~ ' as months cross join ' ~ relation('int_llm__gate') ~ ' as gate
    ')[0] %}
    {% set money = (currency or '') ~ (' {:,.2f}' if (cost or 0) | abs >= 1 else ' {:.6f}') %}
    {% set statuses = run_query('select status from ' ~ relation('rpt_llm__reconciliation')) %}
    {{ return([
        'llm_ledger, ' ~ first_day ~ ' to ' ~ today ~ (' (the made-up sample)' if llm_ledger.llm_uses_sample() else ''),
        '  Calls           ' ~ '{:,}'.format((calls or 0) | int),
        '  Cost            ' ~ money.format(cost or 0),
        '  Cache saving    ' ~ money.format(saving or 0) ~ ', and ' ~ money.format(platform_saving or 0) ~ " by providers' own caches",
        '  Untagged share  ' ~ '{:.1%}'.format((untagged or 0) / cost if cost else 0),
        '  Reconciliation  ' ~ llm_ledger.llm_tally(statuses),
    ]
        + (llm_ledger.llm_budget_lines(money) if 'rpt_llm__budgets' in built else [])
        + (llm_ledger.llm_alert_lines(money, today) if 'rpt_llm__alerts' in built and today else [])
    ) }}
{% endmacro %}


{% macro llm_tally(rows) %}
    {% set parts = [] %}
    {% for status, alike in rows | groupby('status') %}
        {% do parts.append('{:,} {}'.format(alike | length, status)) %}
    {% endfor %}
    {{ return(parts | join(', ') or 'none') }}
{% endmacro %}


{# The latest month's budgets, and the worst of those that need a look. #}
{% macro llm_budget_lines(money, most=3) %}
    {% set table = llm_ledger.llm_relation('rpt_llm__budgets') %}
    {% set budgets = run_query('
        select month_start, scope, name, status, budget, cost, forecast_cost from ' ~ table ~ '
        where month_start = (select max(month_start) from ' ~ table ~ ')
        order by status desc, cost - budget desc, scope, name
    ') %}
    {% set lines = [
        '  Budgets         ' ~ llm_ledger.llm_tally(budgets) ~ (budgets[0].month_start.strftime(' in %Y-%m') if budgets else '')
    ] %}
    {% for row in (budgets | rejectattr('status', 'eq', 'ok') | list)[:most] %}
        {% do lines.append('    - {}: {} has spent {} of {}{}'.format(
            row.status, 'the total' if row.scope == 'total' else row.scope ~ ' ' ~ row.name,
            money.format(row.cost), money.format(row.budget),
            ', and is heading for ' ~ money.format(row.forecast_cost) if (row.forecast_cost or 0) > row.cost else '',
        )) %}
    {% endfor %}
    {{ return(lines) }}
{% endmacro %}


{# How many alerts there are, and the dearest of the last week. #}
{% macro llm_alert_lines(money, today, most=3) %}
    {% set alerts = run_query('
        select alert_date, kind, biz_line, model, extra_cost from ' ~ llm_ledger.llm_relation('rpt_llm__alerts') ~ '
        order by extra_cost desc nulls last, alert_date desc, kind, biz_line, model
    ') %}
    {% set recent = alerts | selectattr('alert_date', 'gt', today - modules.datetime.timedelta(days=7)) | list %}
    {% set lines = ['  Alerts          ' ~ (
        '{:,} in the last 7 days, {:,} in all'.format(recent | length, alerts | length) if alerts else 'none'
    )] %}
    {% for row in recent[:most] %}
        {% do lines.append('    - {} on {}: {}, {}, {} extra'.format(
            row.kind, row.alert_date, row.biz_line, row.model, money.format(row.extra_cost or 0)
        )) %}
    {% endfor %}
    {{ return(lines) }}
{% endmacro %}
