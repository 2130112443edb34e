-- Whether two files overlap rests on all of their rows, and the archive has only the closed months'.
-- So a row that a close told apart from other files' equal rows stays apart.
select
    archived.row_key,
    parts.row_date
from {{ ref('stg_llm__closed_calls') }} as archived
inner join {{ ref('int_llm__closed_parts') }} as parts on archived.part_id = parts.part_id
where archived.is_own_call and parts.found_in is null and not exists (
    select 1 from {{ ref('int_llm__unpaired_rows') }} as repeats
    where repeats.shape = 'calls' and repeats.row_key = archived.row_key and repeats.is_in_a_file
)
