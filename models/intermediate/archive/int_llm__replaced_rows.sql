{{ llm_depend_on_inputs() }}

-- An archived row leaves the books only for a row of today's files that takes its place.
select
    contested.shape,
    contested.row_key
from {{ ref('int_llm__contested_rows') }} as contested
left join {{ ref('int_llm__unpaired_rows') }} as unpaired
    on contested.shape = unpaired.shape and contested.row_key = unpaired.row_key
where not contested.is_live and unpaired.row_key is null
union all
select
    shape,
    archived_row_key as row_key
from {{ ref('int_llm__corrections') }}
where is_confirmed
{% if 'bills' in llm_shapes_to_restore() %}
    union all
    select * from ({{ llm_replaced_bills() }}) as bills
{% endif %}
