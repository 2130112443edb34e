select
    {{ llm_logged_columns('costs') }},
    {{ llm_string('null') }} as last_seen
from {{ ref('stg_llm__costs') }}
union all
select
    {{ llm_logged_columns('costs') }},
    last_seen
from (
    select
        archived.*,
        parts.last_seen
    from {{ ref('stg_llm__closed_costs') }} as archived
    inner join {{ ref('int_llm__closed_parts') }} as parts on archived.part_id = parts.part_id
    where parts.shape = 'costs' and parts.found_in is null and not exists (
        select 1 from {{ ref('int_llm__replaced_rows') }} as replaced
        where replaced.shape = 'costs' and replaced.row_key = archived.row_key
    )
) as restored
