{% macro llm_string(value) %}cast({{ value }} as {{ llm_ledger.llm_spell('string') }}){% endmacro %}


{# A var or a pattern as a SQL string. #}
{% macro llm_literal(value) -%}
    {%- set text = value | string -%}
    {%- if "'" in text or '\\' in text -%}
        {%- set text = text | replace('\\', llm_ledger.llm_spell('backslash')) | replace("'", llm_ledger.llm_spell('quote')) -%}
    {%- endif -%}
    '{{ text }}'
{%- endmacro %}


{# Text without spaces of any width around it. Tabs and line breaks count as spaces. #}
{% macro llm_trim(text) -%}
    {{ llm_ledger.llm_spell('trim', "replace(replace(replace(" ~ text ~ ", chr(9), ' '), chr(10), ' '), chr(13), ' ')") }}
{%- endmacro %}


{# Trimmed text, null if nothing is left. #}
{% macro llm_text(column) %}nullif({{ llm_ledger.llm_trim(column) }}, ''){% endmacro %}


{# Text that matches in any letter case. #}
{% macro llm_word(column) %}nullif(lower({{ llm_ledger.llm_trim(column) }}), ''){% endmacro %}


{# Whether a pattern is found in the text, and whether it is the whole of it. #}
{% macro llm_contains(text, pattern) %}({{ llm_ledger.llm_spell('contains', text, llm_ledger.llm_literal(pattern)) }}){% endmacro %}

{% macro llm_matches(text, pattern) %}{{ llm_ledger.llm_contains(text, '^(' ~ pattern ~ ')$') }}{% endmacro %}


{# The first match of a pattern, or ''. #}
{% macro llm_extract(text, pattern) %}{{ llm_ledger.llm_spell('extract', text, llm_ledger.llm_literal(pattern)) }}{% endmacro %}


{% macro llm_split_part(text, separator, nth) %}{{ llm_ledger.llm_spell('split_part', text, "'" ~ separator ~ "'", nth) }}{% endmacro %}


{# The texts that are not null, with a separator between them. `texts` is a list in SQL. #}
{% macro llm_join(separator, texts) %}{{ llm_ledger.llm_spell('join', "'" ~ separator ~ "'", texts) }}{% endmacro %}


{# For a tie that a name breaks: the same order on every engine, whatever the database's language. #}
{% macro llm_by_bytes(text) %}{{ llm_ledger.llm_spell('by_bytes', text) }}{% endmacro %}


{# A 64-bit key for joins and partitions. It differs between engines, so no mart shows it. #}
{% macro llm_hash(columns) -%}
    {%- set part, parts = llm_ledger.llm_spell('hash_part', '{0}'), [] -%}
    {%- for column in columns %}{% do parts.append(part.format(column)) %}{% endfor -%}
    {{ llm_ledger.llm_spell('hash', parts | join(', ')) }}
{%- endmacro %}


{#
    Joins the parts of a message. Text in braces is SQL, so 'row {source_row}' reads as it prints.
    A null prints as nothing, where `||` would lose the whole message.
#}
{% macro llm_message(template) -%}
    {%- set parts = [] -%}
    {%- for part in modules.re.split('[{}]', modules.re.sub('\\s+', ' ', template | trim)) -%}
        {%- do parts.append(llm_ledger.llm_string(part) if loop.index is even else llm_ledger.llm_literal(part)) if part -%}
    {%- endfor -%}
    {{ llm_ledger.llm_join('', parts | join(', ')) }}
{%- endmacro %}
