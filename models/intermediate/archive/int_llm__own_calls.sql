{{ llm_depend_on_inputs() }}
-- depends_on: {{ ref('int_llm__closed_parts') }}
-- depends_on: {{ ref('int_llm__unpaired_rows') }}

-- Whether two files overlap rests on all of their rows, and the archive has only the closed months'.
-- So a row that a close told apart from other files' equal rows stays apart.
{% if 'calls' in llm_shapes_to_restore() %}
    select archived.row_key
    from {{ llm_closed_rows('calls') }} as archived
    inner join {{ ref('int_llm__closed_parts') }} as parts on archived.part_id = parts.part_id
    left join {{ ref('int_llm__unpaired_rows') }} as repeated
        on archived.row_key = repeated.row_key and repeated.shape = 'calls' and repeated.is_in_a_file
    where archived.is_own_call and parts.found_in is null and repeated.row_key is null
{% else %}
    select cast(null as bigint) as row_key
    where false
{% endif %}
