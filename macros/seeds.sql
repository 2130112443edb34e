{#
    A seed's rows, typed. `columns` gives each column's kind, or the list of words that it takes.
    A value that is not of its kind becomes null, and the row's `problem` says so. Seeds are read
    as text and by name, so a host's own copy may order, type or omit columns as it likes.
#}
{% macro llm_read_seed(name, columns, required=[]) %}
    {%- set seed = llm_seed(name) -%}
    {%- set has_sample = name in llm_sample_seeds() and llm_uses_sample() -%}
    {%- set present = llm_seed_columns(name, seed, columns) -%}
    {%- set cells = {} -%}
    {%- for column in columns %}{% do cells.update({column: 'cast(' ~ (present.get(column) or 'null') ~ ' as string)'}) %}{% endfor -%}
    select
        {%- for column in columns %}
        {{ llm_safe_value('match_on_value', 'value_value') if column == 'value' else column ~ '_value' }}
            as {{ 'named_file' if column == 'source_file' else column }},
        {%- endfor %}
        '{{ name }}.csv' as source_file,
        concat_ws(', '{% for column in columns %}, {{ column }}_text{% endfor %}) as row_text,
        case
            {%- for column in required %}
            when {{ column }}_text is null then '{{ column }} is blank'
            {%- endfor %}
            {%- for column, kind in columns.items() if kind not in ('text', 'word') %}
            when {{ column }}_text is not null and {{ column }}_value is null
                then '{{ column }} is "' || {{ column }}_text || '", not {{ llm_seed_kind(kind, '').expected }}'
            {%- endfor %}
            {%- if 'valid_to' in columns %}
            when valid_to_value <= valid_from_value then 'valid_to is not after valid_from'
            {%- endif %}
        end as problem
    from (
        select
            *
            {%- for column, kind in columns.items() %},
            {{ llm_seed_kind(kind, column ~ '_text').value }} as {{ column }}_value
            {%- endfor %}
        from (
            {%- for relation in [seed] + ([ref('sample_' ~ name)] if has_sample else []) %}
            {{ 'union all' if not loop.first }}
            select
                {%- for column, cell in llm_safe_cells(name, cells).items() %}
                {{ llm_text(cell) }} as {{ column }}_text{{ ',' if not loop.last }}
                {%- endfor %}
            from {{ relation }}
            {%- endfor %}
        ) as texts
        where coalesce({{ columns | join('_text, ') }}_text) is not null
    ) as typed
{% endmacro %}


{% macro llm_sample_seeds() %}
    {{ return([
        'llm_provider_terms', 'llm_owners', 'llm_shared_cost_rules', 'llm_budgets', 'llm_cache_investments',
    ]) }}
{% endmacro %}


{# The seed's quoted column for each expected name. A misspelt one must not pass as blank. #}
{% macro llm_seed_columns(name, seed, columns) %}
    {#- `dbt compile` may come before any seed is loaded. -#}
    {%- if not execute or (flags.WHICH not in ('build', 'run') and seed is not string and load_relation(seed) is none) -%}
        {{ return(dict(zip(columns, columns))) }}
    {%- endif -%}
    {%- set present = {} -%}
    {%- for column in llm_columns(seed) -%}
        {%- do present.update({column.name | trim | lower: adapter.quote(column.name)}) -%}
    {%- endfor -%}
    {%- set unknown = present | reject('in', columns) | list -%}
    {%- set missing = columns | reject('in', present) | list -%}
    {%- if unknown and missing -%}
        {{ exceptions.raise_compiler_error(
            name ~ '.csv has the unknown columns ' ~ unknown | join(', ') ~ ' and lacks '
            ~ missing | join(', ') ~ '. Correct the header, or add the missing columns.'
        ) }}
    {%- endif -%}
    {{ return(present) }}
{% endmacro %}


{# How text becomes a value of a kind. Casts guess, so the shape is checked first. #}
{% macro llm_seed_kind(kind, text) %}
    {%- set day = '[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}' -%}
    {%- set number = '[0-9]*[.]?[0-9]+([eE][-+]?[0-9]+)?' -%}
    {%- set dashed = "replace(" ~ text ~ ", '/', '-')" -%}
    {%- set wide = 'try_cast(' ~ text ~ ' as decimal(38, 18))' -%}
    {%- if kind == 'text' -%}
        {{ return({'value': text}) }}
    {%- elif kind == 'word' -%}
        {{ return({'value': 'lower(' ~ text ~ ')'}) }}
    {%- elif kind is not string -%}
        {%- set pattern, value, expected = '(?i)' ~ kind | join('|'), 'lower(' ~ text ~ ')', 'one of ' ~ kind | join(', ') -%}
    {%- elif kind == 'instant' -%}
        {%- set pattern = day ~ '([ T][0-9]{1,2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?(Z|[+-][0-9]{2}(:?[0-9]{2})?)?)?' -%}
        {%- set value, expected = llm_parse_instant(dashed), 'a time such as 2026-08-01 16:00:00' -%}
    {%- else -%}
        {%- set pattern, value, expected = {
            'currency': ('[A-Za-z]{3}', 'upper(' ~ text ~ ')', 'a currency code such as USD'),
            'date': (day ~ '( 00:00(:00)?)?', 'try_cast(' ~ dashed ~ ' as date)', 'a date such as 2026-08-01'),
            'month': (
                '[0-9]{4}[-/][0-9]{1,2}([-/]0?1)?',
                "try_cast(regexp_extract(" ~ dashed ~ ", '^[0-9]+-[0-9]+', 0) || '-01' as date)",
                'a month such as 2026-08',
            ),
            'count': ('[0-9]+([.]0+)?', 'try_cast(' ~ wide ~ ' as bigint)', 'a whole number'),
            'amount': (
                '-?(' ~ number ~ '|[1-9][0-9]{0,2}(,[0-9]{3})+([.][0-9]+)?)',
                "try_cast(replace(" ~ text ~ ", ',', '') as decimal(24, 12))",
                'an amount such as 1200.50',
            ),
            'price': (
                number,
                'case when ' ~ wide ~ ' = round(' ~ wide ~ ', 8) and ' ~ wide ~ ' < 100000000'
                ~ ' then cast(' ~ wide ~ ' as decimal(19, 8)) end',
                'a price such as 2.5, with at most 8 decimals',
            ),
            'discount': (
                number,
                'case when ' ~ wide ~ ' = round(' ~ wide ~ ', 4) and ' ~ wide ~ ' <= 1'
                ~ ' then cast(' ~ wide ~ ' as decimal(5, 4)) end',
                'a fraction such as 0.15, with at most 4 decimals',
            ),
            'fx_rate': (
                number,
                'case when ' ~ wide ~ ' > 0.000001 then try_cast(' ~ wide ~ ' as decimal(20, 14)) end',
                'a rate between one millionth and a million',
            ),
            'weight': (number, 'try_cast(' ~ text ~ ' as decimal(24, 12))', 'a number of 0 or more'),
        }[kind] -%}
    {%- endif -%}
    {{ return({'value': 'case when ' ~ llm_matches(text, pattern) ~ ' then ' ~ value ~ ' end', 'expected': expected}) }}
{% endmacro %}
