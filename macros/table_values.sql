{#
    How a field is read from the columns of a warehouse table that hold it. `cell` selects from the
    table, `value` types that cell, and `expected` is what a cell that gives no value should have been.
    A column of the field's own type is taken as it is. Any other goes through text, whose shape is
    checked first: casts guess.
#}
{% macro llm_reading(field, kind, columns) %}
    {%- set cell = field ~ '_cell' -%}
    {%- set type = {
        'text': 'string', 'count': 'bigint', 'amount': 'decimal(24, 12)', 'flag': 'boolean',
        'time': 'timestamp', 'date': 'date', 'month': 'date',
    }[kind] -%}
    {%- if not columns -%}
        {{ return({'cell': 'cast(null as ' ~ type ~ ')', 'value': cell, 'clock': kind == 'time' and 'cast(null as string)'}) }}
    {%- endif -%}
    {%- set name, family = adapter.quote(columns[0].name), llm_type_family(columns[0].type) -%}
    {%- if columns | length == 1 and kind == 'time' and family in ('utc', 'local', 'date') -%}
        {{ return({'cell': llm_as_timestamp(name, family), 'value': cell, 'clock': "'" ~ family ~ "'"}) }}
    {%- elif columns | length == 1 and (kind, family) in [('count', 'integer'), ('flag', 'boolean')] -%}
        {{ return({'cell': 'cast(' ~ name ~ ' as ' ~ type ~ ')', 'value': cell}) }}
    {%- endif -%}
    {%- set texts = [] -%}
    {%- for column in columns -%}
        {%- set text = llm_as_text(adapter.quote(column.name), llm_type_family(column.type)) -%}
        {%- if kind != 'text' -%}
            {%- set text = 'case when ' ~ llm_word(text) ~ " not in ('-', 'null', 'none', 'nan', 'n/a', 'na') then "
                ~ llm_text(text) ~ ' end' -%}
        {%- endif -%}
        {%- do texts.append("nullif(" ~ text ~ ", '')") -%}
    {%- endfor -%}
    {{ return(dict(llm_text_reading(kind, cell), cell='coalesce(' ~ texts | join(', ') ~ ')')) }}
{% endmacro %}


{% macro llm_type_family(type) %}
    {%- for family, pattern in {
        'utc': 'timestamp with time zone' if target.type == 'duckdb' else 'timestamp',
        'local': 'timestamp.*',
        'date': 'date',
        'boolean': 'boolean',
        'integer': '(tiny|small|big)?int(eger)?',
        'number': 'double|float|decimal.*',
        'other': '.*',
    }.items() if modules.re.fullmatch(pattern, type) -%}
        {{ return(family) }}
    {%- endfor -%}
{% endmacro %}


{% macro llm_as_timestamp(column, family) -%}
    {{ llm_instant(llm_micros(column)) if family == 'utc' else 'cast(' ~ column ~ ' as timestamp)' }}
{%- endmacro %}


{# A value as text that loses nothing: an instant keeps its zone, and a number has no exponent and no .0. #}
{% macro llm_as_text(column, family) -%}
    {%- set text = 'cast(' ~ column ~ ' as string)' -%}
    {%- if family == 'utc' -%}
        cast({{ llm_as_timestamp(column, family) }} as string) || 'Z'
    {%- elif family == 'number' -%}
        coalesce(
            regexp_replace(cast(try_cast({{ text }} as decimal(38, 18)) as string), '[.]?0+$', ''),
            nullif(lower({{ text }}), 'nan')
        )
    {%- else -%}
        {{ text }}
    {%- endif -%}
{%- endmacro %}


{% macro llm_text_reading(kind, text) %}
    {%- set day = '[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}' -%}
    {%- set hour = '[ T][0-9]{1,2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?' -%}
    {%- set offset = ' ?(Z|UTC|[+-][0-9]{2}(:?[0-9]{2})?)' -%}
    {%- set dashed = "replace(" ~ text ~ ", '/', '-')" -%}
    {%- set grouped = '[1-9][0-9]{0,2}(,[0-9]{3})+' -%}
    {%- set reading = {'clock': none, 'expected': {
        'count': 'a whole number such as 1200',
        'amount': 'an amount such as 1200.50',
        'flag': 'true or false',
        'time': 'a time such as 2026-08-03T10:00:00Z',
        'date': 'a date such as 2026-08-03',
        'month': 'a month such as 2026-08',
    }.get(kind)} -%}
    {%- set value -%}
        {%- if kind == 'text' -%}
            {{ text }}
        {%- elif kind == 'count' -%}
            {#- 1.000 is one, or a thousand. -#}
            case when {{ llm_matches(text, '-?([0-9]{1,15}|' ~ grouped ~ ')([.]0{1,2}|[.]0{4,})?') }}
                then try_cast(regexp_extract(replace({{ text }}, ',', ''), '^[^.]+', 0) as bigint) end
        {%- elif kind == 'amount' -%}
            {#- So is 1,000. -#}
            case when {{ llm_matches(text, '[-+]?([0-9]*[.]?[0-9]+([eE][-+]?[0-9]{1,2})?|' ~ grouped ~ '(,[0-9]{3}|[.][0-9]+))') }}
                then try_cast(replace({{ text }}, ',', '') as decimal(24, 12)) end
        {%- elif kind == 'flag' -%}
            case
                when lower({{ text }}) in ('true', 't', 'yes', 'y', '1', '1.0') then true
                when lower({{ text }}) in ('false', 'f', 'no', 'n', '0', '0.0') then false
            end
        {%- elif kind == 'time' -%}
            {#- Both engines want seconds before an offset, and no space. -#}
            {%- set with_seconds = "regexp_extract(" ~ dashed ~ ", '^" ~ day ~ hour ~ "', 0) || case when "
                ~ llm_matches(text, '[^:]*:[0-9]+:.*') ~ " then '' else ':00' end" -%}
            {%- set written = with_seconds ~ " || replace(regexp_extract(" ~ text ~ ", '" ~ offset ~ "$', 1), 'UTC', 'Z')" -%}
            case
                when {{ llm_matches(text, day ~ '(' ~ hour ~ ')?') }} then try_cast({{ dashed }} as timestamp)
                when {{ llm_matches(text, day ~ hour ~ offset) }} then {{ llm_parse_instant(written) }}
                {#- Seconds since 1970, or their thousandths, millionths or billionths. -#}
                {%- for digits, factor in [(10, '1000000'), (13, '1000'), (16, '1'), (19, '0.001')] %}
                when {{ llm_matches(text, '[12][0-9]{' ~ (digits - 1) ~ '}([.][0-9]+)?') }} then {{ llm_instant(
                    'cast(floor(try_cast(' ~ text ~ ' as decimal(26, 6)) * ' ~ factor ~ ') as bigint)'
                ) }}
                {%- endfor %}
            end
            {%- do reading.update(clock='case when ' ~ llm_matches(text, day) ~ " then 'date' when "
                ~ llm_matches(text, day ~ hour) ~ " then 'local' else 'utc' end") -%}
        {%- elif kind == 'date' -%}
            case
                when {{ llm_matches(text, day ~ '(' ~ hour ~ '(' ~ offset ~ ')?)?') }}
                    then try_cast(regexp_extract({{ dashed }}, '^{{ day }}', 0) as date)
                when {{ llm_matches(text, '20[0-9]{6}') }} then try_cast(
                    concat_ws('-', left({{ text }}, 4), substr({{ text }}, 5, 2), right({{ text }}, 2)) as date
                )
            end
        {%- else -%}
            case
                when {{ llm_matches(text, '[0-9]{4}[-/][0-9]{1,2}|' ~ day ~ '(' ~ hour ~ '(' ~ offset ~ ')?)?') }}
                    then try_cast(regexp_extract({{ dashed }}, '^[0-9]+-[0-9]+', 0) || '-01' as date)
                when {{ llm_matches(text, '20[0-9]{4}') }}
                    then try_cast(concat_ws('-', left({{ text }}, 4), right({{ text }}, 2), '01') as date)
            end
        {%- endif -%}
    {%- endset -%}
    {{ return(dict(reading, value=value)) }}
{% endmacro %}
