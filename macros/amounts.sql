{# Why a dated amount of money (a bill line or a cost) cannot be booked. #}
{% macro llm_amount_problem(day, amount, currency) -%}
    case
        when {{ day }} is null then 'the date is blank'
        when {{ day }} < date '2020-01-01' then 'the date ' || {{ llm_string(day) }} || ' is before 2020'
        -- An export may state days to come as empty.
        when {{ day }} >= {{ llm_future() }} and {{ amount }} <> 0
            then 'the date ' || {{ llm_string(day) }} || ' is in the future'
        when {{ amount }} is not null and not coalesce({{ llm_matches(currency, '[A-Z]{3}') }}, false)
            then 'currency is "' || coalesce(left({{ currency }}, 40), '') || '", not a code such as USD'
    end
{%- endmacro %}
