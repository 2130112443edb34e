{# A part is one day of one file. Parts are what a close stores, and what a build compares first. #}

{# Inputs and archive are compared only once a month is closed, which a parse cannot foresee. #}
{% macro llm_depend_on_inputs() %}
    {%- for shape in llm_archived_shapes() if not execute -%}
        {%- do (llm_live_input(shape), llm_closed_relation(shape)) -%}
    {%- endfor -%}
{% endmacro %}


{# All that a row says, wherever it stands. What a reader concludes from that is left out. #}
{% macro llm_content_key(shape) -%}
    {%- set left_out = ['row_key', 'source_file', 'source_row', 'deployment', 'is_logger_id', 'is_sum'] -%}
    {{ llm_hash(llm_input_columns(shape) | reject('in', left_out) | sort) }}
{%- endmacro %}


{#
    Equal for two parts with the same rows in any order. Another engine or release may hash
    differently, which costs a comparison row by row and changes no result.
#}
{% macro llm_part_fingerprint(shape) -%}
    cast(count(*) as string) || ':' || cast(sum({{ llm_content_key(shape) }} % 1099511627776) as string)
{%- endmacro %}


{# The live rows on the days of the parts that are still sought, from files that are new or have changed. #}
{% macro llm_changed_rows(shape, parts) -%}
    {%- set time = llm_archived_shapes()[shape].time -%}
    select live.*, days.row_date
    from {{ llm_live_input(shape) }} as live
    inner join (
        select distinct row_date from {{ parts }} where shape = '{{ shape }}' and found_in is null
    ) as days on cast(live.{{ time }} as date) = days.row_date
    where live.problem is null
        and live.source_file not in (select found_in from {{ parts }} where is_same_file)
{%- endmacro %}


{# What tells whether an archived row and a live one are the same, perhaps corrected. #}
{% macro llm_row_likeness(shape) -%}
    {%- set fields = llm_archived_shapes()[shape] -%}
    '{{ shape }}' as shape,
    source_row,
    cast({{ fields.time }} as timestamp) as row_at,
    {%- if shape == 'calls' %}
    clock <> 'date' as is_timed,
    {{ llm_request_id() }} as request_id,
    {%- else %}
    false as is_timed,
    cast(null as string) as request_id,
    {%- endif %}
    {{ llm_content_key(shape) }} as content_key,
    {{ llm_hash(fields.amounts) }} as amounts_key,
    {{ llm_hash(fields.labels) }} as labels_key
{%- endmacro %}
