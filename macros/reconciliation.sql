{# How far the ledger may be from a bill: the tolerance's share of the bill, and at least the floor. #}
{% macro llm_allowed_variance(billed_cost) -%}
    {%- set tolerance = llm_decimal(llm_number_setting('llm_reconciliation_tolerance'), 12, 6) -%}
    greatest(
        {{ llm_money(llm_decimal('abs(' ~ billed_cost ~ ')', 28, 12) ~ ' * ' ~ tolerance) }},
        {{ llm_number_setting('llm_reconciliation_floor') }}
    )
{%- endmacro %}
