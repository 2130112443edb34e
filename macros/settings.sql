{# The vars, checked and ready to stand in SQL. A bad one stops the build by name. #}

{% macro llm_setting(name, pattern, expected) %}
    {%- set value = var(name, none) -%}
    {%- if value is none or value == '' -%}
        {{ return(none) }}
    {%- elif not modules.re.fullmatch(pattern, value | string) -%}
        {{ exceptions.raise_compiler_error(name ~ " is '" ~ value ~ "', and must be " ~ expected ~ '.') }}
    {%- endif -%}
    {{ return(value | string) }}
{% endmacro %}


{% macro llm_currency() -%}
    '{{ (llm_setting('llm_currency', '[A-Za-z]{3}', 'a currency code such as USD') or 'USD') | upper }}'
{%- endmacro %}


{% macro llm_zone(name='llm_timezone') -%}
    {%- set zone = var(name, none) or var('llm_timezone', none) or 'UTC' -%}
    {%- if zone not in modules.pytz.all_timezones_set -%}
        {{ exceptions.raise_compiler_error(
            name ~ " is '" ~ zone ~ "', and must be a time zone such as UTC or Asia/Shanghai."
        ) }}
    {%- endif -%}
    '{{ zone }}'
{%- endmacro %}


{% macro llm_date_setting(name, unset) -%}
    date '{{ llm_setting(name, '[0-9]{4}-[0-9]{2}-[0-9]{2}', 'a date such as 2026-08-01') or unset }}'
{%- endmacro %}


{% macro llm_start_date() -%}
    {{ llm_date_setting('llm_start_date', '1900-01-01') }}
{%- endmacro %}


{% macro llm_number_setting(name) -%}
    {%- set number = llm_setting(name, '[0-9]*[.]?[0-9]+(e-?[0-9]+)?', 'a number such as 0.05') -%}
    {{ llm_decimal("'" ~ (number or 0) ~ "'", 18, 6) }}
{%- endmacro %}


{# The sample stands in only in this project itself, and only while no input is named. #}
{% macro llm_uses_sample() %}
    {{ return(project_name == 'llm_ledger' and not (
        var('llm_data_dir', none) or var('llm_calls_relation', none) or var('llm_bills_relation', none)
        or var('llm_costs_relation', none) or var('llm_outcomes_relation', none)
    )) }}
{% endmacro %}
