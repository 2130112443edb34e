{# The tables of the archive that models read, with their columns. docs/closing.md describes them. #}
{% macro llm_closed_columns(name) %}
    {{ return({
        'months': {
            'month_start': 'date', 'closed_at': 'timestamp', 'reason': 'string', 'mode': 'string',
            'closed_in': 'string', 'currency': 'string', 'timezone': 'string', 'start_date': 'date',
        },
        'journal': {
            'posting_month': 'date', 'service_month': 'date', 'entry_kind': 'string', 'team': 'string',
            'feature': 'string', 'provider': 'string', 'model': 'string', 'allocation': 'string',
            'amount': 'decimal(30, 18)',
        },
    }[name]) }}
{% endmacro %}


{# A table of the archive, as raw_llm__files published it. With no closed month there is none. #}
{% macro llm_closed(name) -%}
    {%- set relation = llm_reads_files() and ref('raw_llm__files').incorporate(path={'identifier': 'raw_llm__closed_' ~ name}) -%}
    {%- set exists = execute and relation and adapter.get_columns_in_relation(relation) -%}
    (
        select
            {%- for column, type in llm_closed_columns(name).items() %}
            cast({{ column if exists else 'null' }} as {{ type }}) as {{ column }}{{ ',' if not loop.last }}
            {%- endfor %}
        {{ 'from ' ~ relation if exists else 'where false' }}
    )
{%- endmacro %}


{# Whether a posting month that is still open is only shown to the teams, or charged. #}
{% macro llm_chargeback_mode(month_start) -%}
    case
        when {{ month_start }} >= {{ llm_date_setting('llm_chargeback_from', '9999-01-01') }} then 'chargeback'
        else 'showback'
    end
{%- endmacro %}
