{#
    Money has 18 places, so that one token at a rate of 12 places per million is exact. Spark adds a
    digit for each `+` or `-` in a row, and drops places past 38, so 34 digits allow four of them.
#}
{% macro llm_money(amount) -%}
    cast({{ amount }} as decimal(34, 18))
{%- endmacro %}


{# Spark drops places when it adds two wide sums, so every sum is money again at once. #}
{% macro llm_sum(amount, where=none) -%}
    cast(coalesce(sum({{ amount }}){{ ' filter (where ' ~ where ~ ')' if where }}, 0) as decimal(34, 18))
{%- endmacro %}


{# Up to 16 amounts added in pairs, so that none goes through more than four additions. #}
{% macro llm_add(amounts) -%}
    {%- set half = (amounts | length) // 2 -%}
    {{ '(' ~ llm_add(amounts[:half]) ~ '\n+ ' ~ llm_add(amounts[half:]) ~ ')' if half else amounts[0] }}
{%- endmacro %}


{# A count summed, as a bigint on both engines. #}
{% macro llm_count(count, where=none) -%}
    cast(coalesce(sum({{ count }}){{ ' filter (where ' ~ where ~ ')' if where }}, 0) as bigint)
{%- endmacro %}


{# A fraction, null where it would divide by nothing. #}
{% macro llm_ratio(part, whole) -%}
    cast({{ part }} as double) / nullif(cast({{ whole }} as double), 0)
{%- endmacro %}


{# A double as money, to 10 places: all that both engines agree on. #}
{% macro llm_rounded(estimate) -%}
    cast(cast({{ estimate }} as decimal(26, 10)) as decimal(34, 18))
{%- endmacro %}


{# A unit cost. It is a quotient, so unlike other money it is rounded, and is never summed. #}
{% macro llm_per(amount, units) -%}
    {{ llm_rounded(llm_ratio(amount, units)) }}
{%- endmacro %}


{#
    An amount in another currency, read to 12 places and rounded once to 12. The whole product would
    not fit in 38 digits, so the hundreds, whose product needs no rounding, are converted apart.
#}
{% macro llm_convert(amount, fx_rate) -%}
    {%- set whole = 'cast(' ~ amount ~ ' as decimal(28, 12))' -%}
    {%- set rest = 'cast(' ~ whole ~ ' % 100 as decimal(15, 12))' -%}
    case
        when {{ fx_rate }} = 1 then {{ llm_money(amount) }}
        else try_cast(
            cast({{ whole }} - {{ rest }} as decimal(16, 0)) * {{ fx_rate }} + round({{ rest }} * {{ fx_rate }}, 12)
            as decimal(34, 18)
        )
    end
{%- endmacro %}


{#
    One row's part of an amount that is split by weight over the rows of a partition. Parts are
    rounded to 10 places and the largest weight takes the remainder, so they add up exactly.
#}
{% macro llm_split(amount, weight, partition_by, tie_break) -%}
    {%- set rows = 'partition by ' ~ partition_by -%}
    {%- set part = llm_rounded(
        'cast(' ~ amount ~ ' as double) * (' ~ llm_ratio(weight, 'total_' ~ weight) ~ ')'
    ) -%}
    cast(
        {{ part }} + case
            when row_number() over ({{ rows }} order by {{ weight }} desc, {{ tie_break }}) = 1
                then {{ amount }} - {{ llm_money('sum(' ~ part ~ ') over (' ~ rows ~ ')') }}
            else 0
        end as decimal(34, 18)
    )
{%- endmacro %}


{# An amount for a message: no trailing zeros, and no exponent. #}
{% macro llm_show(amount) -%}
    regexp_replace(cast(cast({{ amount }} as decimal(24, 6)) as string), '[.]?0+$', '')
{%- endmacro %}


{# One exchange rate over another, rounded to 14 places in whole numbers: `/` would give a double. #}
{% macro llm_divide_rates(dividend, divisor) -%}
    {%- set whole = 'cast(%s * cast(100000000000000 as decimal(15, 0)) as decimal(20, 0))' -%}
    cast(cast({{ llm_whole_quotient(
        whole % dividend ~ ' * cast(200000000000000 as decimal(15, 0)) + ' ~ whole % divisor,
        '2 * ' ~ whole % divisor,
    ) }} as decimal(20, 0)) * 0.00000000000001 as decimal(20, 14))
{%- endmacro %}


{# The move from the period before, as a fraction of it. #}
{% macro llm_change(now, before) -%}
    {{ llm_ratio(now ~ ' - ' ~ before, 'abs(' ~ before ~ ')') }}
{%- endmacro %}
