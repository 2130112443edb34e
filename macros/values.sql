{# Text without the blanks around it, null if nothing is left. #}
{% macro llm_text(column) -%}
    nullif({{ llm_trim(column) }}, '')
{%- endmacro %}


{# Text that matches in any letter case. #}
{% macro llm_word(column) -%}
    nullif(lower({{ llm_trim(column) }}), '')
{%- endmacro %}


{% macro llm_service_tier(word) -%}
    case
        when {{ word }} is null or {{ word }} in ('default', 'auto', 'on_demand') then 'standard'
        else {{ word }}
    end
{%- endmacro %}


{% macro llm_matches(text, pattern) -%}
    regexp_extract({{ text }}, '^({{ pattern }})$', 0) <> ''
{%- endmacro %}


{# Validity is valid_from <= t < valid_to, and a blank end is open. #}
{% macro llm_is_valid(rows, at) -%}
    coalesce({{ rows }}.valid_from, date '1900-01-01') <= {{ at }}
    and {{ at }} < coalesce({{ rows }}.valid_to, date '9999-01-01')
{%- endmacro %}


{# The first day of a day's `week` (from Monday) or `month`. #}
{% macro llm_start_of(period, day) -%}
    cast(date_trunc('{{ period }}', {{ day }}) as date)
{%- endmacro %}


{# The first day of the period before, where `period` is a column that holds week or month. #}
{% macro llm_previous_start(period, period_start) -%}
    case
        when {{ period }} = 'week' then {{ period_start }} - 7
        else cast({{ period_start }} - interval 1 month as date)
    end
{%- endmacro %}


{# For each key, time cut at every date where one of its rows starts or ends. #}
{% macro llm_periods(rows, key) -%}
    select
        {{ key }},
        edge as valid_from,
        coalesce(lead(edge) over (partition by {{ key }} order by edge), date '9999-01-01') as valid_to
    from (
        select {{ key }}, coalesce(valid_from, date '1900-01-01') as edge from {{ rows }}
        union
        select {{ key }}, valid_to as edge from {{ rows }} where valid_to < date '9999-01-01'
    ) as edges
{%- endmacro %}


{# The first time that cannot have come yet in any zone, with a day to spare for a wrong clock. #}
{% macro llm_future() -%}
    timestamp '{{ llm_future_day() }} 00:00:00'
{%- endmacro %}


{% macro llm_future_day() -%}
    {{ (run_started_at + modules.datetime.timedelta(days=3)).strftime('%Y-%m-%d') }}
{%- endmacro %}


{# Why a dated amount of money (a bill line or a cost) cannot be booked. #}
{% macro llm_amount_problem(day, amount, currency) -%}
    case
        when {{ day }} is null then 'the date is blank'
        when {{ day }} < date '2020-01-01' then 'the date ' || cast({{ day }} as string) || ' is before 2020'
        -- An export may state days to come as empty.
        when {{ day }} >= {{ llm_future() }} and {{ amount }} <> 0
            then 'the date ' || cast({{ day }} as string) || ' is in the future'
        when {{ amount }} is not null and not coalesce({{ llm_matches(currency, '[A-Z]{3}') }}, false)
            then 'currency is "' || coalesce(left({{ currency }}, 40), '') || '", not a code such as USD'
    end
{%- endmacro %}


{# As `in`, which DuckDB turns into a join when the list is long, even if nothing reads the result. #}
{% macro llm_is_one_of(word, words) -%}
    ({% for one in words %}{{ ' or ' if not loop.first }}{{ word }} = '{{ one }}'{% endfor %})
{%- endmacro %}


{# As `coalesce`, which copies every text even where one of its two columns is empty throughout. #}
{% macro llm_first_of(first, second) -%}
    case when {{ second }} is null then {{ first }} else coalesce({{ first }}, {{ second }}) end
{%- endmacro %}
