{{ config(materialized='view') }}

select
    {% for column in llm_tag_columns() + ['logged_cost'] %}
        coalesce(logged.{{ column }}, duplicates.{{ column }}) as {{ column }},
    {% endfor %}
    logged.{{ llm_untagged_call_columns() | join(', logged.') }}
from {{ ref('int_llm__slotted_rows') }} as logged
left join {{ ref('int_llm__duplicates') }} as duplicates on logged.row_key = duplicates.row_key
where coalesce(duplicates.is_kept, true)
