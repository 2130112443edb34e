{#
    The one grammar for the values of seeds and tables. Each macro takes trimmed text, and gives null
    where it is no such value. Casts guess, or raise an error, so a pattern comes before each.
    src/llm_ledger/ingest/formats/values.py reads every one of these forms alike in a file.
#}

{% macro llm_value_patterns() %}
    {%- set leap_year = '[0-9]{2}(0[48]|[2468][048]|[13579][26])|(0[48]|[2468][048]|[13579][26])00' -%}
    {{ return({
        'number': '[-+]?[0-9]*[.]?[0-9]+([eE][-+]?[0-9]{1,3})?',
        'grouped': '[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+([.][0-9]+)?',
        'day': '((0001|[1-9][0-9]{3})[-/]((0?[1-9]|1[0-2])[-/](0?[1-9]|1[0-9]|2[0-8])|(0?[13-9]|1[0-2])[-/](29|30)'
            ~ '|(0?[13578]|1[02])[-/]31)|(' ~ leap_year ~ ')[-/]0?2[-/]29)',
        'hour': '[ T]([01]?[0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?',
        'offset': ' ?(Z|UTC|[-+](0[0-9]|1[0-5])(:?[0-5][0-9])?)',
    }) }}
{% endmacro %}


{# A number with no thousands separator, rounded to `places`. #}
{% macro llm_read_number(text, digits, places) -%}
    case when length({{ text }}) < 100 and {{ llm_ledger.llm_matches(text, llm_ledger.llm_value_patterns().number) }}
        then {{ llm_ledger.llm_spell('read_decimal', text, digits, places) }} end
{%- endmacro %}


{# A number from 0 to `most` that needs no more than `places` decimals. #}
{% macro llm_read_exact(text, digits, places, most) -%}
    case when length({{ text }}) < 100 and {{ llm_matches(text, llm_value_patterns().number) }} then case
        when {{ llm_spell('read_decimal', text, 30, 18) }} not between 0 and {{ most }} then null
        when {{ llm_spell('read_decimal', text, 30, 18) }} = {{ llm_spell('read_decimal', text, digits, places) }}
            then {{ llm_decimal(text, digits, places) }}
    end end
{%- endmacro %}


{% macro llm_read_price(text) %}{{ llm_read_exact(text, 19, 8, '99999999.99999999') }}{% endmacro %}


{% macro llm_read_rate(text) -%}
    case when {{ llm_read_number(text, 20, 14) }} > 0.000001 then {{ llm_decimal(text, 20, 14) }} end
{%- endmacro %}


{% macro llm_read_amount(text) -%}
    case when length({{ text }}) < 100 and {{ llm_matches(text, llm_value_patterns().number ~ '|' ~ llm_value_patterns().grouped) }}
        then {{ llm_spell('read_decimal', "replace(" ~ text ~ ", ',', '')", 24, 12) }} end
{%- endmacro %}


{# 1.000 is refused, since it is one or a thousand. #}
{% macro llm_read_count(text) -%}
    cast(case when {{ llm_matches(text, '-?([0-9]{1,15}|[1-9][0-9]{0,2}(,[0-9]{3}){1,4})([.]0{1,2}|[.]0{4,})?') }}
        then {{ llm_split_part("replace(" ~ text ~ ", ',', '')", '.', 1) }} end as bigint)
{%- endmacro %}


{% macro llm_read_flag(text) -%}
    case
        when lower({{ text }}) in ('true', 't', 'yes', 'y', '1', '1.0') then true
        when lower({{ text }}) in ('false', 'f', 'no', 'n', '0', '0.0') then false
    end
{%- endmacro %}


{% macro llm_read_currency(text) %}case when {{ llm_matches(text, '[A-Za-z]{3}') }} then upper({{ text }}) end{% endmacro %}


{# A day as it is written. `hour` is the pattern of what may follow it. #}
{% macro llm_read_date(text, hour='( 00:00(:00)?)?') -%}
    cast(case
        when {{ llm_matches(text, llm_value_patterns().day ~ hour) }}
            then replace(regexp_replace({{ text }}, '[ T].*$', ''), '/', '-')
    end as date)
{%- endmacro %}


{# A month as its first day. `day` is the pattern of what may follow it. #}
{% macro llm_read_month(text, day='([-/]0?1)?') -%}
    cast(case
        when {{ llm_matches(text, '[1-9][0-9]{3}[-/](0?[1-9]|1[0-2])' ~ day) }}
            then left({{ text }}, 4) || '-' || {{ llm_extract('substr(' ~ text ~ ', 6)', '[0-9]+') }} || '-01'
    end as date)
{%- endmacro %}


{# A time in UTC. One with no offset is taken as it stands. #}
{% macro llm_read_time(text) -%}
    {%- set shapes = llm_value_patterns() -%}
    case when {{ llm_matches(text, shapes.day ~ '(' ~ shapes.hour ~ '(' ~ shapes.offset ~ ')?)?') }}
        then {{ llm_spell('read_instant', "replace(" ~ text ~ ", '/', '-') || case when " ~ text ~ " not like '%:%' then ' 00:00Z' when "
            ~ llm_contains(text, ':.*[ZU+-]') ~ " then '' else 'Z' end") }} end
{%- endmacro %}


{# Seconds since 1970, or their thousandths, millionths or billionths. #}
{% macro llm_read_epoch(text) -%}
    {{ llm_instant('cast(case when ' ~ llm_matches(text, '[12][0-9]{9}([0-9]{3}){0,3}([.][0-9]+)?')
        ~ ' then left(replace(' ~ text ~ ", '.', '') || '000000', 16) end as bigint)") }}
{%- endmacro %}


{# An IANA name in any letter case, or whole hours as in UTC+8. Every engine raises an error on a zone that it does not know. #}
{% macro llm_read_zone(text) -%}
    case lower({{ text }}){% for zone in modules.pytz.all_timezones %} when '{{ zone | lower }}' then '{{ zone }}'{% endfor %}
        {%- for hours in range(-12, 15) %}{% for form in ('utc%+d', 'gmt%+d', 'utc%+03d', 'utc%+03d:00', 'gmt%+03d:00') %}
        when '{{ form % hours }}' then 'Etc/GMT{{ '%+d' % -hours }}'
        {%- endfor %}{% endfor %}
    end
{%- endmacro %}


{# The branch of a `case` for a column whose text, in <column>_text, gave no value. `kind` is one of these, or says it. #}
{% macro llm_when_unread(column, kind) -%}
    when {{ column }}_text is not null and {{ column }} is null then '{{ column }} is "' || {{ column }}_text || '", not {{ {
        'amount': 'an amount such as 1200.50',
        'currency': 'a currency code such as USD',
        'date': 'a date such as 2026-08-01',
        'price': 'a price such as 2.5, with at most 8 decimals',
        'time': 'a time such as 2026-08-01 16:00:00',
    }.get(kind, kind) }}'
{%- endmacro %}
