-- The gate. Whatever descends from the issues is skipped while one of them is an error.
-- A test blocks only what descends from all its parents, so the index's notice is still written.
{{ llm_after(['out_llm__notice']) }}
select
    kind,
    source_file,
    detail
from {{ ref('rpt_llm__data_issues') }}
where severity = 'error'
