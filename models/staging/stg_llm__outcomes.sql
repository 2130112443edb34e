select
    source_file,
    source_row,
    {{ llm_text('session_id') }} as session_id,
    coalesce(success, false) as is_success,
    coalesce(problem, case when {{ llm_text('session_id') }} is null then 'session_id is blank' end)
        as reject_reason
from {{ llm_live_input('outcomes') }}
