{% macro llm_decimal(value, digits, places) -%}
    cast({{ value }} as {{ llm_ledger.llm_spell('decimal', digits, places) }})
{%- endmacro %}


{# A number as a decimal, null where it has too many digits. #}
{% macro llm_try_decimal(value, digits, places) %}{{ llm_ledger.llm_spell('try_decimal', value, digits, places) }}{% endmacro %}


{% macro llm_double(value) %}cast({{ value }} as {{ llm_ledger.llm_spell('double') }}){% endmacro %}


{# A fraction, null where it would divide by nothing. #}
{% macro llm_ratio(part, whole) %}{{ llm_double(part) }} / nullif({{ llm_double(whole) }}, 0){% endmacro %}


{# The move from the period before, as a fraction of it. #}
{% macro llm_change(now, before) %}{{ llm_ratio(now ~ ' - ' ~ before, 'abs(' ~ before ~ ')') }}{% endmacro %}


{# An exact quantile of a group's values. #}
{% macro llm_quantile(value, fraction=0.5) %}{{ llm_spell('quantile', value, fraction) }}{% endmacro %}


{# The whole numbers from 0 to `count` - 1, in the column `id`. #}
{% macro llm_numbers(count) %}{{ llm_spell('numbers', count) }}{% endmacro %}
