-- The gate. Whatever descends from the issues is skipped while one of them is an error.
-- A test blocks only what descends from all its parents, so the index's notice is still written.
{{ llm_after(['out_llm__notice']) }}
-- Each kind, and each file, gets its turn before the console's list is cut short.
with errors as (
    select
        *,
        row_number() over (partition by kind, regexp_replace(detail, '[0-9]{4}-.*', '') order by source_file)
            as cause_turn,
        row_number() over (partition by kind, source_file order by length(detail), detail) as file_turn
    from {{ ref('rpt_llm__data_issues') }}
    where severity = 'error'
)

select {{ llm_message(
    "{kind}{' in ' || source_file}"
    ~ "{case when row_count = 1 then ' (1 row)' when row_count > 1 then ' (' || row_count || ' rows)' end}: {detail}"
) }} as message
from errors
order by cause_turn, floor(file_turn / 10), kind, source_file, detail
