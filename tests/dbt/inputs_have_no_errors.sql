-- While this fails, dbt skips whatever descends from the gate. rpt_llm__data_issues lists the errors.
select errors
from {{ ref('int_llm__gate') }}
where errors > 0
