{# Reading closed/. docs/closing.md has its layout. #}

{# The sample's closes go with its output, so that trying one leaves the checkout clean. #}
{% macro llm_closed_dir() %}
    {%- if llm_uses_sample() -%}
        {{ return(var('llm_output_dir', 'output') ~ '/sample_closed') }}
    {%- endif -%}
    {{ return((var('llm_data_dir', none) or 'data') ~ '/closed') }}
{% endmacro %}


{# The inputs that a close keeps, and the column of each row's time. #}
{% macro llm_archived_shapes() %}
    {{ return({'calls': {'time': 'logged_at'}, 'costs': {'time': 'cost_date'}, 'bills': {'time': 'period_start'}}) }}
{% endmacro %}


{# The tables of a close that models read, besides its rows. #}
{% macro llm_closed_columns() %}
    {{ return({
        'months': {
            'month_start': 'date', 'closed_at': 'timestamp', 'reason': 'string', 'mode': 'string',
            'closed_in': 'string', 'currency': 'string', 'timezone': 'string', 'start_date': 'date',
        },
        'journal': {
            'posting_month': 'date', 'service_month': 'date', 'entry_kind': 'string', 'team': 'string',
            'feature': 'string', 'provider': 'string', 'model': 'string', 'allocation': 'string',
            'amount': 'decimal(34, 18)',
        },
        'parts': {
            'part_id': 'bigint', 'stored_in': 'string', 'shape': 'string', 'source_file': 'string',
            'last_seen': 'string', 'digest': 'string', 'row_date': 'date', 'row_count': 'bigint',
            'first_at': 'timestamp', 'first_row': 'bigint', 'last_row': 'bigint', 'fingerprint': 'string',
        },
    }) }}
{% endmacro %}


{# A table of the archive. Where no month is closed, it is empty and no file is opened. #}
{% macro llm_closed(name) -%}
    {%- set relation = llm_closed_relation(name) -%}
    (
        select
            {%- for column, type in llm_closed_columns()[name].items() %}
            cast({{ column if relation else 'null' }} as {{ type }}) as {{ column }}{{ ',' if not loop.last }}
            {%- endfor %}
        {{ 'from ' ~ relation if relation else 'where false' }}
    )
{%- endmacro %}


{#
    Where an engine finds a table of the archive, or none if no month is closed. The rows of calls,
    costs and bills have their input's columns, a part_id, and a row_key that no live row has.
#}
{% macro llm_closed_relation(name) %}
    {{ return(adapter.dispatch('llm_closed_relation', 'llm_ledger')(name)) }}
{% endmacro %}
{% macro default__llm_closed_relation(name) %}{{ return(none) }}{% endmacro %}
{% macro duckdb__llm_closed_relation(name) %}
    {%- set closes = ref('raw_llm__closes') -%}
    {%- if llm_built_values(closes, 'seal', 'seal is not null') -%}
        {{ return(closes.incorporate(path={'identifier': 'raw_llm__closed_' ~ name})) }}
    {%- endif -%}
    {{ return(none) }}
{% endmacro %}


{# The archived rows of an input. An earlier release stored fewer columns, and keys and prompts whole. #}
{% macro llm_closed_rows(shape) -%}
    {%- set relation = llm_closed_relation(shape) -%}
    {%- set stored = get_columns_in_query('select * from ' ~ relation) -%}
    (
        select
            {%- for column in llm_input_columns(shape) | reject('eq', 'row_key') %}
            {{ 'null' if column not in stored else llm_screened(column) if column in llm_tag_columns() else column }}
                as {{ column }},
            {%- endfor %}
            {%- if shape == 'calls' %}
            {{ 'coalesce(is_own_call, false)' if 'is_own_call' in stored else 'false' }} as is_own_call,
            {%- endif %}
            part_id,
            row_key
        from {{ relation }}
    )
{%- endmacro %}


{# Whether a posting month that is still open is only shown to the teams, or charged. #}
{% macro llm_chargeback_mode(month_start) -%}
    case
        when {{ month_start }} >= {{ llm_date_setting('llm_chargeback_from', '9999-01-01') }} then 'chargeback'
        else 'showback'
    end
{%- endmacro %}
