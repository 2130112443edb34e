{# A sum of doubles that does not depend on the order of the rows. #}
{% macro llm_steady_sum(estimate, where=none) -%}
    {{ llm_double('sum(' ~ llm_decimal('case when ' ~ where ~ ' then ' ~ estimate ~ ' end' if where else estimate, 38, 18) ~ ')') }}
{%- endmacro %}


{#
    A moving median, or another quantile, in two steps. `llm_gather(value) over (...)` gathers the
    values of the frame, and a later select reads the quantile with llm_quantile_of.
#}
{% macro llm_gather(value, fraction=0.5) %}{{ llm_spell('gather', value, fraction) }}{% endmacro %}

{% macro llm_quantile_of(gathered, fraction=0.5) %}{{ llm_spell('quantile_of', gathered, fraction) }}{% endmacro %}


{# A JSON object of these columns, without those that are null. #}
{% macro llm_json_object(columns) %}{{ llm_spell('json_object', columns) }}{% endmacro %}


{# A var that is a share, from 0 to 1. #}
{% macro llm_share_setting(name) -%}
    {%- set share = llm_setting(name, '0|0?[.][0-9]{1,4}|1([.]0+)?', 'a fraction from 0 to 1, such as 0.25') -%}
    {{ llm_decimal("'" ~ (share or 0) ~ "'", 5, 4) }}
{%- endmacro %}
