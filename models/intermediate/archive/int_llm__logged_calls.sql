select
    {{ llm_logged_columns('calls') }},
    row_key,
    log_folder,
    false as was_own_call,
    {{ llm_string('null') }} as last_seen
from {{ ref('stg_llm__calls') }}
union all
select
    {{ llm_logged_columns('calls') }},
    row_key,
    {{ llm_log_folder() }} as log_folder,
    is_own_call as was_own_call,
    last_seen
from (
    select
        archived.*,
        parts.last_seen
    from {{ ref('stg_llm__closed_calls') }} as archived
    inner join {{ ref('int_llm__closed_parts') }} as parts on archived.part_id = parts.part_id
    where parts.shape = 'calls' and parts.found_in is null and not exists (
        select 1 from {{ ref('int_llm__replaced_rows') }} as replaced
        where replaced.shape = 'calls' and replaced.row_key = archived.row_key
    )
) as restored
