{# What closing and reopening are given, and what they say. #}

{% macro llm_month_name(verb, month) %}
    {% set written = modules.re.fullmatch('(20[0-9]{2})[-/](0?[1-9]|1[0-2])([-/]0?1)?', month | string | trim) %}
    {% if not written %}
        {% do llm_ledger.llm_refuse(verb ~ ' ' ~ (month or 'a month'), "name the month, as in 2026-08 or --args '{month: 2026-08}'.") %}
    {% endif %}
    {{ return(written.group(1) ~ '-' ~ written.group(2).zfill(2)) }}
{% endmacro %}


{% macro llm_month_after(name) %}
    {{ return('{}-{:02}'.format(name[:4] | int + (name[5:] | int) // 12, name[5:] | int % 12 + 1)) }}
{% endmacro %}


{% macro llm_months_of(close) %}{{ return([close.first_month, close.last_month] | unique | join(' to ')) }}{% endmacro %}


{% macro llm_reason(reason) %}{{ return(none if reason is none else reason | string | trim or none) }}{% endmacro %}


{# dbt adds a stack of macros to a compiler error, and none to this one. #}
{% macro llm_refuse(action, why) %}{% do exceptions.raise_database_error('Cannot ' ~ action ~ ': ' ~ why) %}{% endmacro %}


{# Refuses with the first column of the first rows, if there are any. #}
{% macro llm_refuse_if_any(action, why, rows) %}
    {% set lines = [why] %}
    {% for row in rows if lines | length <= 21 %}
        {% do lines.append('...' if loop.index > 20 else modules.re.sub('[\\x00-\\x1f\\x7f-\\x9f]', ' ', row[0])) %}
    {% endfor %}
    {% do llm_ledger.llm_refuse(action, lines | join('\n  - ')) if lines | length > 1 %}
{% endmacro %}
