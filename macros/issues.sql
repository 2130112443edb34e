{# The select list of a finding, in the columns of rpt_llm__data_issues. `detail` is a message. #}
{% macro llm_issue(kind, source_file, detail, row_count='1') -%}
    '{{ kind }}' as kind,
    {{ llm_string(source_file) }} as source_file,
    {{ llm_message(detail) }} as detail,
    cast({{ row_count }} as bigint) as row_count
{%- endmacro %}
