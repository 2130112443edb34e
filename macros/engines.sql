{# Everything that DuckDB and Spark spell differently. Times are UTC unless named otherwise. #}

{% macro llm_to_utc(local_time, zone) %}
    {{- adapter.dispatch('llm_to_utc', 'llm_ledger')(local_time, zone) -}}
{% endmacro %}
{% macro default__llm_to_utc(local_time, zone) -%}
    timezone('UTC', timezone({{ zone }}, cast({{ local_time }} as timestamp)))
{%- endmacro %}
{% macro spark__llm_to_utc(local_time, zone) -%}
    {#- Of an hour that the clocks repeat, DuckDB takes the second, and Spark would take the first. -#}
    {%- set local = 'cast(' ~ local_time ~ ' as timestamp)' -%}
    {%- set later = 'to_utc_timestamp(' ~ local ~ ' + interval 3 hour, ' ~ zone ~ ') - interval 3 hour' -%}
    case
        when from_utc_timestamp({{ later }}, {{ zone }}) = {{ local }} then {{ later }}
        else to_utc_timestamp({{ local }}, {{ zone }})
    end
{%- endmacro %}


{% macro llm_local_date(instant, zone) %}
    {{- adapter.dispatch('llm_local_date', 'llm_ledger')(instant, zone) -}}
{% endmacro %}
{% macro default__llm_local_date(instant, zone) -%}
    cast(timezone({{ zone }}, timezone('UTC', {{ instant }})) as date)
{%- endmacro %}
{% macro spark__llm_local_date(instant, zone) -%}
    cast(from_utc_timestamp({{ instant }}, {{ zone }}) as date)
{%- endmacro %}


{# ISO 8601 text, converted to UTC if it has an offset. #}
{% macro llm_parse_instant(text) %}
    {{- adapter.dispatch('llm_parse_instant', 'llm_ledger')(text) -}}
{% endmacro %}
{% macro default__llm_parse_instant(text) -%}
    case
        when regexp_matches({{ text }}, ':.*[Z+-]')
            then timezone('UTC', try_cast({{ text }} as timestamptz))
        else try_cast({{ text }} as timestamp)
    end
{%- endmacro %}
{% macro spark__llm_parse_instant(text) -%}
    try_cast({{ text }} as timestamp)
{%- endmacro %}


{# Microseconds since 1970, and back. #}
{% macro llm_micros(instant) %}
    {{- adapter.dispatch('llm_micros', 'llm_ledger')(instant) -}}
{% endmacro %}
{% macro default__llm_micros(instant) %}epoch_us({{ instant }}){% endmacro %}
{% macro spark__llm_micros(instant) %}unix_micros({{ instant }}){% endmacro %}

{% macro llm_instant(micros) %}
    {{- adapter.dispatch('llm_instant', 'llm_ledger')(micros) -}}
{% endmacro %}
{% macro default__llm_instant(micros) %}make_timestamp({{ micros }}){% endmacro %}
{% macro spark__llm_instant(micros) %}timestamp_micros({{ micros }}){% endmacro %}


{# A 64-bit key for joins and partitions. It differs between engines, so no mart shows it. #}
{% macro llm_hash(columns) %}
    {{- adapter.dispatch('llm_hash', 'llm_ledger')(columns) -}}
{% endmacro %}
{% macro default__llm_hash(columns) %}hash({{ columns | join(', ') }}){% endmacro %}
{% macro spark__llm_hash(columns) -%}
    {#- Spark skips nulls, so that (a, null) and (null, a) would collide. -#}
    xxhash64(
        {%- for column in columns %}
        {{ column }}, ({{ column }}) is null{{ ',' if not loop.last }}
        {%- endfor %}
    )
{%- endmacro %}


{# In hexadecimal. #}
{% macro llm_sha256(text) %}
    {{- adapter.dispatch('llm_sha256', 'llm_ledger')(text) -}}
{% endmacro %}
{% macro default__llm_sha256(text) %}sha256({{ text }}){% endmacro %}
{% macro spark__llm_sha256(text) %}sha2({{ text }}, 256){% endmacro %}


{# The quotient of two whole decimals of up to 38 digits, rounded down. #}
{% macro llm_whole_quotient(dividend, divisor) %}
    {{- adapter.dispatch('llm_whole_quotient', 'llm_ledger')(dividend, divisor) -}}
{% endmacro %}
{% macro default__llm_whole_quotient(dividend, divisor) -%}
    cast({{ dividend }} as hugeint) // cast({{ divisor }} as hugeint)
{%- endmacro %}
{% macro spark__llm_whole_quotient(dividend, divisor) -%}
    (({{ dividend }}) - ({{ dividend }}) % ({{ divisor }})) / ({{ divisor }})
{%- endmacro %}


{# Text without spaces of any width around it. Tabs and line breaks count as spaces. #}
{% macro llm_trim(text) %}
    {%- set spaced = "replace(replace(replace(" ~ text ~ ", chr(9), ' '), chr(10), ' '), chr(13), ' ')" -%}
    {{- adapter.dispatch('llm_trim', 'llm_ledger')(spaced) -}}
{% endmacro %}
{% macro default__llm_trim(text) %}trim({{ text }}){% endmacro %}
{% macro spark__llm_trim(text) -%}
    btrim({{ text }}, '\u0020\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005'
        || '\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000')
{%- endmacro %}


{# A var or a path as a SQL string. #}
{% macro llm_literal(value) %}
    {{- adapter.dispatch('llm_literal', 'llm_ledger')(value | string) -}}
{% endmacro %}
{% macro default__llm_literal(text) %}'{{ text | replace("'", "''") }}'{% endmacro %}
{% macro spark__llm_literal(text) -%}
    '{{ text | replace('\\', '\\\\') | replace("'", "\\'") }}'
{%- endmacro %}


{# A number that no other row of the query has. It holds only once it is stored. #}
{% macro llm_row_id() %}
    {{- adapter.dispatch('llm_row_id', 'llm_ledger')() -}}
{% endmacro %}
{% macro default__llm_row_id() %}row_number() over (){% endmacro %}
{% macro spark__llm_row_id() %}monotonically_increasing_id(){% endmacro %}


{# Units times a rate. Spark drops a place when it adds two products, unless each is narrowed first. #}
{% macro llm_product(units, rate) %}
    {{- adapter.dispatch('llm_product', 'llm_ledger')(units, rate) -}}
{% endmacro %}
{% macro default__llm_product(units, rate) %}{{ units }} * {{ rate }}{% endmacro %}
{% macro spark__llm_product(units, rate) %}{{ llm_money(units ~ ' * ' ~ rate) }}{% endmacro %}
