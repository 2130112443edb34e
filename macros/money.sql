{#
    Money has 18 places, so that one token at a rate of 12 places per million is exact. Spark adds a
    digit for each `+` or `-` in a row, and drops places past 38, so 34 digits allow four of them.
#}
{% macro llm_money(amount) %}{{ llm_ledger.llm_decimal(amount, 34, 18) }}{% endmacro %}


{# Spark drops places when it adds two wide sums, so every sum is money again at once. #}
{% macro llm_sum(amount, where=none) -%}
    {{ llm_ledger.llm_money('coalesce(sum(' ~ ('case when ' ~ where ~ ' then ' ~ amount ~ ' end' if where else amount) ~ '), 0)') }}
{%- endmacro %}


{# Quantity times unit price. It is null, never free, where the price is unknown or the cost is 100 trillion. #}
{% macro llm_times(quantity, unit_price) -%}
    case when {{ quantity }} = 0 then 0 else {{ llm_try_decimal(llm_try_decimal(quantity, 15, 0) ~ ' * ' ~ unit_price, 32, 18) }} end
{%- endmacro %}


{# A double as money, to 10 places: all that the engines agree on. #}
{% macro llm_rounded(estimate) %}{{ llm_money(llm_decimal(estimate, 26, 10)) }}{% endmacro %}


{# A unit cost. It is a quotient, so unlike other money it is rounded, and is never summed. #}
{% macro llm_per(amount, units) %}{{ llm_rounded(llm_ratio(amount, units)) }}{% endmacro %}


{#
    An amount in another currency, read to 12 places and rounded once to 12. The whole product would
    not fit in 38 digits, so the hundreds, whose product needs no rounding, are converted apart.
#}
{% macro llm_convert(amount, fx_rate) -%}
    {%- set whole = llm_decimal(amount, 28, 12) -%}
    {%- set rest = llm_decimal('mod(' ~ whole ~ ', 100)', 15, 12) -%}
    {%- set hundreds = llm_decimal(whole ~ ' - ' ~ rest, 16, 0) -%}
    case
        when {{ fx_rate }} = 1 then {{ llm_money(amount) }}
        else {{ llm_try_decimal(hundreds ~ ' * ' ~ fx_rate ~ ' + round(' ~ rest ~ ' * ' ~ fx_rate ~ ', 12)', 34, 18) }}
    end
{%- endmacro %}


{#
    One row's part of an amount that is split by weight over the rows of a partition. Parts are
    rounded to 10 places and the largest weight takes the remainder, so they add up exactly.
#}
{% macro llm_split(amount, weight, total_weight, partition_by, tie_break) -%}
    {%- set rows = 'partition by ' ~ partition_by -%}
    {%- set part = llm_rounded(llm_double(amount) ~ ' * (' ~ llm_ratio(weight, total_weight) ~ ')') -%}
    {%- set share -%}
        -- The amount times the weight's share, to 10 places.
        {{ part }}
        -- The largest weight also takes what all the parts leave over.
        + case
            when row_number() over ({{ rows }} order by {{ weight }} desc, {{ tie_break }}) = 1
                then {{ amount }} - {{ llm_money('sum(' ~ part ~ ') over (' ~ rows ~ ')') }}
            else 0
        end
    {%- endset -%}
    {{ llm_money('\n        ' ~ share) }}
{%- endmacro %}


{# An amount for a message: no trailing zeros, and no exponent. #}
{% macro llm_show(amount) -%}
    regexp_replace({{ llm_ledger.llm_string(llm_ledger.llm_decimal(amount, 24, 6)) }}, '[.]?0+$', '')
{%- endmacro %}


{# One exchange rate over another, rounded to 14 places in whole numbers: `/` would give a double. #}
{% macro llm_divide_rates(dividend, divisor) -%}
    {%- set whole = llm_decimal('%s * ' ~ llm_decimal(10 ** 14, 15, 0), 20, 0) -%}
    {%- set doubled = whole % dividend ~ ' * ' ~ llm_decimal(2 * 10 ** 14, 15, 0) ~ ' + ' ~ whole % divisor -%}
    {%- set quotient = llm_decimal(llm_spell('quotient', doubled, '2 * ' ~ whole % divisor), 20, 0) -%}
    {{ llm_decimal(quotient ~ ' * ' ~ llm_decimal("'0.00000000000001'", 14, 14), 20, 14) }}
{%- endmacro %}
