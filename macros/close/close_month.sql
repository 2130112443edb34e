{#
    dbt run-operation close_month --args '{month: 2026-08, reason: the bill is late}'

    Closes a built month, and any open one before it. docs/closing.md has the rules.
#}
{% macro close_month(month=none, reason=none) %}
    {#- In a host project, an operation would find the ledger's macros only under its name. -#}
    {% do context.update(llm_ledger) %}
    {% set close = llm_plan_close(month, reason) %}
    {% do llm_check_books(close) %}
    {% do adapter.dispatch('llm_write_close', 'llm_ledger')(close) %}
    {% set total = run_query('select sum(amount) from (' ~ llm_close_tables(close).chargeback ~ ') as charges')[0][0] %}
    {% do log('Closed {}: {} {:,.2f}. Back up {}, and build again to see it in the reports.'.format(
        close.name if close.months | length == 1 else close.months[0].strftime('%Y-%m to ') ~ close.name,
        close.currency, total or 0, close.get('kept_in', close.closed_dir ~ '/' ~ close.name),
    ), info=true) %}
{% endmacro %}


{% macro llm_refuse(close, why) %}
    {% do exceptions.raise_compiler_error('Cannot close ' ~ close.name ~ ': ' ~ modules.re.sub('\n {8,}', ' ', why)) %}
{% endmacro %}


{# Which months are to close, after which others, from which build. #}
{% macro llm_plan_close(month, reason) %}
    {% set date = modules.datetime.date %}
    {% set written = modules.re.fullmatch('(20[0-9]{2})[-/](0?[1-9]|1[0-2])([-/]0?1)?', month | string | trim) %}
    {% if not written %}
        {% do llm_refuse({'name': month or 'a month'}, "name the month, as in --args '{month: 2026-08}'.") %}
    {% endif %}
    {% set start = date(written.group(1) | int, written.group(2) | int, 1) %}
    {% set close = {
        'name': start.strftime('%Y-%m'),
        'start': start,
        'end': (start + modules.datetime.timedelta(days=31)).replace(day=1),
        'reason': (reason | string | trim or none) if reason is not none else none,
        'closed_at': run_started_at.strftime('%Y-%m-%d %H:%M:%S'),
        'closed_dir': llm_closed_dir(),
        'currency': llm_currency().strip("'"),
        'timezone': llm_zone().strip("'"),
    } %}
    {% if run_started_at.astimezone(modules.pytz.timezone(close.timezone)).date() < close.end %}
        {% do llm_refuse(close, 'it is not over in ' ~ close.timezone ~ '.') %}
    {% endif %}

    {% do close.update(seals=llm_seals(close)) %}
    {% do close.update(previous=close.seals | max if close.seals else none) %}
    {% if close.previous and close.previous >= close.name %}
        {% do llm_refuse(close, 'the books are already closed through ' ~ close.previous ~ '.
            Corrections are posted to the first open month.') %}
    {% endif %}
    {% do llm_check_build(close) %}

    {% set first = close.previous
        or run_query('select min(first_day) from ' ~ ref('int_llm__gate'))[0][0].strftime('%Y-%m') %}
    {% if first > close.name %}
        {% do llm_refuse(close, 'the books begin in ' ~ first ~ '.') %}
    {% endif %}
    {% set months = [] %}
    {% set first_number = first[:4] | int * 12 + first[5:] | int - (0 if close.previous else 1) %}
    {% for number in range(first_number, start.year * 12 + start.month) %}
        {% do months.append(date(number // 12, number % 12 + 1, 1)) %}
    {% endfor %}
    {% do close.update(months=months) %}
    {{ return(close) }}
{% endmacro %}


{# The closes that are on disk now, each with its seal. #}
{% macro llm_seals(close) %}
    {{ return(adapter.dispatch('llm_seals', 'llm_ledger')(close)) }}
{% endmacro %}
{% macro default__llm_seals(close) %}
    {% do llm_refuse(close, 'closing is not supported on ' ~ target.type ~ '.') %}
{% endmacro %}
