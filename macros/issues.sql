{# The select list of a finding, in the columns of rpt_llm__data_issues. `detail` is a message. #}
{% macro llm_issue(kind, source_file, detail, row_count='1') -%}
    '{{ kind }}' as kind,
    cast({{ source_file }} as string) as source_file,
    {{ llm_message(detail) }} as detail,
    cast({{ row_count }} as bigint) as row_count
{%- endmacro %}


{#
    Joins the parts of a message. Text in braces is SQL, so 'row {source_row}' reads as it prints.
    A null prints as nothing, where `||` would lose the whole message.
#}
{% macro llm_message(template) -%}
    concat_ws(''
        {%- for part in modules.re.split('[{}]', modules.re.sub('\\s+', ' ', template | trim)) -%}
            {%- if part %}, {{ 'cast(' ~ part ~ ' as string)' if loop.index is even else llm_literal(part) }}{% endif -%}
        {%- endfor -%}
    )
{%- endmacro %}
