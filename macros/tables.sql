{#
    The rows of an llm_table, typed and screened. A value that is not of its kind becomes null, and the
    row's `problem` says so. `prompt_field` names a field that held a prompt. A table has no order, so its
    rows have no numbers. `where` may ask about llm_ts, the time of a call.
#}
{% macro llm_read_table(table, where='true') %}
    {%- set fields, readings, hashed = table.fields, {}, [] -%}
    {%- for field, columns in table.columns.items() -%}
        {%- do readings.update({field: llm_reading(field, fields[field], columns)}) -%}
        {%- do hashed.extend(columns | map(attribute='quoted')) -%}
    {%- endfor -%}
    {%- do hashed.extend(table.ignored | map(attribute='column') | unique(case_sensitive=true)) -%}
    {%- set checked = readings.values() | selectattr('expected') | list -%}
    {%- set texts = readings.values() | selectattr('kind', 'eq', 'text') | list -%}
    {%- set types = {
        'count': 'bigint', 'amount': llm_spell('decimal', 24, 12), 'flag': 'boolean', 'time': 'timestamp', 'date': 'date', 'month': 'date',
    } -%}
    {%- set string, once = llm_spell('string'), llm_spell('once') -%}
    select
        {{ llm_string(llm_literal(table.name)) }} as source_file,
        cast(null as bigint) as source_row,
        case
            when unread is null then null
            when {{ llm_is_quotable('unread_text') }} then replace(unread, '{}', '"' || unread_text || '"')
            else replace(unread, '{}', 'a long text')
        end as problem,
        case
            when false then cast(null as {{ string }})
            {%- for text in texts %}
            when {{ text.field }}_is_prose then '{{ text.field }}'
            {%- endfor %}
        end as prompt_field,
        {%- for field, kind in fields.items() %}
        {%- if field not in readings %}
        cast(null as {{ types.get(kind, string) }}) as {{ field }},
        {%- else %}
        {{ llm_screened(field, field ~ '_is_prose') if kind == 'text' else 'checked.' ~ field }} as {{ field }},
        {%- endif %}
        {%- endfor %}
        {%- for count in table.ignored %}
        {{ llm_read_number("replace(other_" ~ loop.index ~ ", ',', '')", 38, 6) }} as other_{{ loop.index }},
        {%- endfor %}
        clock,
        source_hash
    from (
        select
            *,
            {%- for name in ['unread', 'unread_text'] %}
            case
                when false then cast(null as {{ string }})
                {%- for reading in checked %}
                when {{ reading.field }}_cell is not null and typed.{{ reading.field }} is null then {{
                    "'" ~ reading.field ~ ' is {}, not ' ~ reading.expected ~ "'" if name == 'unread' else llm_string(reading.field ~ '_cell')
                }}
                {%- endfor %}
            end as {{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
        from (
            select
                *,
                {%- for text in texts %}
                {{ llm_is_prose(text.field, text.field ~ '_cell') }} as {{ text.field }}_is_prose,
                {%- endfor %}
                {%- for reading in readings.values() if reading.field != 'ts' %}
                {{ reading.value }} as {{ reading.field }},
                {%- endfor %}
                {{ readings.ts.clock if readings.ts else llm_string('null') }} as clock
            from (
                select
                    {%- for field, reading in readings.items() %}
                    {{ 'llm_ts as ts, llm_ts_cell' if field == 'ts' else reading.cell }} as {{ field }}_cell,
                    {%- endfor %}
                    {%- for count in table.ignored %}
                    {{ count.text }} as other_{{ loop.index }},
                    {%- endfor %}
                    cast(mod({{ llm_hash(hashed or ['0']) }}, 1000000000000) as bigint) as source_hash
                {%- if readings.ts %}
                from (
                    select *, {{ readings.ts.value }} as llm_ts
                    from (select *, {{ readings.ts.cell }} as llm_ts_cell from {{ table.sql }} {{ once }}) as logged
                    {{ once }}
                ) as timed
                where {{ where }}
                {%- else %}
                {{ 'from ' ~ table.sql if table.sql else 'limit 0' }}
                {%- endif %}
                {{ once }}
            ) as cells
            {{ once }}
        ) as typed
    ) as checked
{% endmacro %}


{#
    How a field is read from the columns that hold it. `cell` selects from the table, `value` types that
    cell, and `expected` is what a cell that gives no value should have been. A column of the field's own
    type is taken as it is, and any other goes through text.
#}
{% macro llm_reading(field, kind, columns) %}
    {%- set cell, column, shapes = 'llm_ts_cell' if field == 'ts' else field ~ '_cell', columns[0], llm_value_patterns() -%}
    {%- set reading = {'field': field, 'kind': kind, 'value': cell, 'expected': {
        'count': 'a whole number such as 1200',
        'amount': 'an amount such as 1200.50',
        'flag': 'true or false',
        'time': 'a time such as 2026-08-03T10:00:00Z',
        'date': 'a date such as 2026-08-03',
        'month': 'a month such as 2026-08',
        'zone': 'a time zone such as UTC or Asia/Shanghai',
    }.get(kind)} -%}
    {%- if columns | length == 1 and kind == 'time' and column.family in ('utc', 'local', 'date') -%}
        {{ return(dict(
            reading, clock=llm_string("'" ~ column.family ~ "'"),
            cell=llm_spell('in_utc', column.quoted) if column.family == 'utc' else 'cast(' ~ column.quoted ~ ' as timestamp)',
            value='case when ' ~ cell ~ " between date '0001-01-01' and date '9999-12-31' then " ~ cell ~ ' end',
        )) }}
    {%- elif columns | length == 1 and (kind, column.family) in [('count', 'integer'), ('flag', 'boolean')] -%}
        {{ return(dict(reading, expected=none, cell='cast(' ~ column.quoted ~ ' as ' ~ ('bigint' if kind == 'count' else 'boolean') ~ ')')) }}
    {%- endif -%}
    {%- set texts, hour = [], '(' ~ shapes.hour ~ '(' ~ shapes.offset ~ ')?)?' -%}
    {%- for column in columns -%}
        {%- if kind in ('text', 'note') -%}
            {%- do texts.append('nullif(' ~ column.sql ~ ", '')") -%}
        {%- elif kind == 'amount' and column.family == 'number' -%}
            {%- do texts.append('nullif(lower(' ~ llm_string(column.quoted) ~ "), 'nan')") -%}
        {%- else -%}
            {%- do texts.append('case when ' ~ llm_word(column.sql) ~ " not in ('-', '–', '—', 'null', 'none', 'nan', 'n/a', 'na', '<na>')"
                ~ ' then ' ~ llm_text(column.sql) ~ ' end') -%}
        {%- endif -%}
    {%- endfor -%}
    {#- 20260803 and 202608 get their dashes. -#}
    {%- set dashed = 'case when ' ~ llm_matches(cell, '20[0-9]{4}([0-9]{2})?') ~ ' then left(' ~ cell ~ ", 4) || '-' || substr(" ~ cell
        ~ ", 5, 2) || coalesce('-' || nullif(substr(" ~ cell ~ ", 7), ''), '') else " ~ cell ~ ' end' if kind in ('date', 'month') -%}
    {%- set value -%}
        {%- if kind == 'count' %}{{ llm_read_count(cell) }}
        {%- elif kind == 'amount' %}{{ llm_read_amount(cell) }}
        {%- elif kind == 'flag' %}{{ llm_read_flag(cell) }}
        {%- elif kind == 'zone' %}{{ llm_read_zone(cell) }}
        {%- elif kind == 'date' %}{{ llm_read_date(dashed, hour) }}
        {%- elif kind == 'month' %}{{ llm_read_month(dashed, '([-/][0-9]{1,2}' ~ hour ~ ')?') }}
        {%- elif kind == 'time' %}coalesce({{ llm_read_time(cell) }}, {{ llm_read_epoch(cell) }})
        {%- else %}{{ llm_safe_text(cell) if kind == 'note' else cell }}
        {%- endif -%}
    {%- endset -%}
    {{ return(dict(reading, value=value, cell='coalesce(' ~ texts | join(', ') ~ ')', clock=kind == 'time' and (
        'case when ' ~ llm_contains('ts_cell', ':.*[ZU+-]|^[0-9.]+$') ~ " then 'utc' when ts_cell like '%:%' then 'local' else 'date' end"
    ))) }}
{% endmacro %}


{#
    The table that an input's var names: its name, what follows `from`, the columns of each field, and its ignored
    counts. `fields` gives each field's kind, and `required` the groups of fields of which the table must have one.
#}
{% macro llm_table(shape, fields, required, other_names={}) %}
    {%- set table = dict(llm_named_table(shape) if shape in llm_table_shapes() else {'name': ''}, fields=fields, columns={}, ignored=[]) -%}
    {%- set label, seen, missing = table.name ~ ' (llm_' ~ shape ~ '_relation)', [], [] -%}
    {%- if not (table.sql and llm_is_connected()) -%}
        {#- With no connection, the SQL is that for a table of text with the required columns. -#}
        {%- for group in required if table.sql and execute -%}
            {%- do table.columns.update({group[0]: [{'quoted': group[0], 'sql': group[0]}]}) -%}
        {%- endfor -%}
        {{ return(table) }}
    {%- endif -%}
    {%- for column in llm_columns(table.sql) -%}
        {%- set name = llm_normalised(column.name) -%}
        {%- set field = other_names.get(name, name) -%}
        {%- if field in fields -%}
            {%- if name in seen -%}
                {{ exceptions.raise_compiler_error(label ~ ' has two columns named ' ~ name ~ '. Remove or rename one.') }}
            {%- elif column.family in ('nested', 'bytes') -%}
                {{ exceptions.raise_compiler_error(
                    label ~ ': ' ~ column.name ~ ' is of the type ' ~ column.type ~ '. Select a plain value from it.'
                ) }}
            {%- endif -%}
            {%- do seen.append(name) -%}
            {%- do table.columns.setdefault(field, []).insert(0 if name == field else seen | length, column) -%}
        {%- elif shape == 'calls' and ('cache' in name and 'token' in name or modules.re.fullmatch('(prompt|input)_tokens?_details', name)) -%}
            {{ exceptions.raise_compiler_error(label ~ ': ' ~ column.name ~ llm_cache_count_ignored()) }}
        {%- elif shape == 'calls' -%}
            {%- do table.ignored.extend(llm_ignored_counts(name, column)) -%}
        {%- endif -%}
    {%- endfor -%}
    {%- for group in required if not group | select('in', table.columns) | list %}{% do missing.append(group | join(' or ')) %}{% endfor -%}
    {%- if missing -%}
        {{ exceptions.raise_compiler_error(
            label ~ ' has no column ' ~ missing | join(', ') ~ '. Add or rename columns, in a view or a model.'
        ) }}
    {%- endif -%}
    {{ return(table) }}
{% endmacro %}


{# raw_llm__table_digests and raw_llm__table_calls read the same columns. #}
{% macro llm_calls_table() %}
    {%- set texts = [
        'request_id', 'provider', 'model', 'service_tier', 'region', 'cache_mode', 'thinking_mode', 'status', 'cache_owner',
        'team', 'biz_line', 'feature', 'user_id', 'session_id', 'operation_id', 'api_key', 'response_cache',
    ] -%}
    {%- set fields = {'ts': 'time', 'cache_hit': 'flag', 'need_write': 'flag', 'logged_cost': 'amount'} -%}
    {%- do fields.update(fields.fromkeys(texts, 'text'), **fields.fromkeys([
        'calls', 'input_tokens', 'cached_tokens', 'cache_write_tokens', 'cache_write_long_tokens', 'input_audio_tokens',
        'cached_audio_tokens', 'input_image_tokens', 'cached_image_tokens', 'output_tokens', 'reasoning_tokens',
        'output_audio_tokens', 'output_image_tokens', 'web_searches',
    ], 'count')) -%}
    {{ return(llm_table('calls', fields, [['ts'], ['model'], ['input_tokens'], ['output_tokens']], {
        'req_time': 'ts', 'timestamp': 'ts', 'model_id': 'model', 'in_tokens': 'input_tokens',
        'prompt_tokens': 'input_tokens', 'cache_read_tokens': 'cached_tokens', 'out_tokens': 'output_tokens',
        'completion_tokens': 'output_tokens', 'scene': 'feature', 'user': 'user_id',
    })) }}
{% endmacro %}


{# The digests of what raw_llm__table_calls has really copied. The table may have changed since its own were taken. #}
{% macro llm_copied_digests() -%}
    select kept_day as digest_day, {{ llm_decimal('sum(source_hash)', 38, 0) }} as digest from {{ this }} group by kept_day
    union all
    select digest_day, digest from {{ ref('raw_llm__table_digests') }} where digest_day = date '1900-01-01'
{%- endmacro %}
