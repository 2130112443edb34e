{# Days and times. A time is in UTC unless it is named otherwise. #}

{# The first day of a day's `week` (from Monday) or `month`. #}
{% macro llm_start_of(period, day) %}{{ llm_ledger.llm_spell('start_of', period, day) }}{% endmacro %}

{% macro llm_month_end(day) %}{{ llm_ledger.llm_spell('month_end', day) }}{% endmacro %}

{% macro llm_add_months(day, months) %}{{ llm_ledger.llm_spell('add_months', day, months) }}{% endmacro %}

{% macro llm_to_utc(local_time, zone) %}{{ llm_ledger.llm_spell('to_utc', local_time, zone) }}{% endmacro %}

{% macro llm_local_date(instant, zone) %}{{ llm_ledger.llm_spell('local_date', instant, zone) }}{% endmacro %}


{# Microseconds since 1970, and back. #}
{% macro llm_micros(instant) %}{{ llm_ledger.llm_spell('micros', instant) }}{% endmacro %}

{% macro llm_instant(micros) %}{{ llm_ledger.llm_spell('instant', micros) }}{% endmacro %}


{# Days since a Monday: modulo 7 it is the weekday, with 5 and 6 the weekend. #}
{% macro llm_day_number(day) -%}
    cast(floor({{ llm_micros('cast(' ~ day ~ ' as timestamp)') }} / 86400000000) + 3 as int)
{%- endmacro %}


{# The first day of the period before, where `period` is a column that holds week or month. #}
{% macro llm_previous_start(period, period_start) -%}
    case when {{ period }} = 'week' then {{ period_start }} - 7 else {{ llm_add_months(period_start, -1) }} end
{%- endmacro %}


{# Validity is valid_from <= t < valid_to, and a blank end is open. #}
{% macro llm_is_valid(rows, at) -%}
    coalesce({{ rows }}.valid_from, date '1900-01-01') <= {{ at }}
    and {{ at }} < coalesce({{ rows }}.valid_to, date '9999-01-01')
{%- endmacro %}


{# For each key, time cut at every date where one of its rows starts or ends. #}
{% macro llm_periods(rows, key) -%}
    select
        {{ key }},
        edge as valid_from,
        coalesce(lead(edge) over (partition by {{ key }} order by edge), date '9999-01-01') as valid_to
    from (
        select {{ key }}, coalesce(valid_from, date '1900-01-01') as edge from {{ rows }}
        union distinct
        select {{ key }}, valid_to as edge from {{ rows }} where valid_to < date '9999-01-01'
    ) as edges
{%- endmacro %}


{# The first time that cannot have come yet in any zone, with a day to spare for a wrong clock. #}
{% macro llm_future() -%}
    timestamp '{{ (run_started_at + modules.datetime.timedelta(days=3)).strftime('%Y-%m-%d') }} 00:00:00'
{%- endmacro %}
