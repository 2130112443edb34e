with logged as (
    {% for rows in llm_live_inputs('outcomes') %}
        select
            source_file,
            source_row,
            problem,
            session_id,
            success
        from {{ rows }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    source_file,
    source_row,
    {{ llm_text('session_id') }} as session_id,
    coalesce(success, false) as is_success,
    coalesce(problem, case when {{ llm_text('session_id') }} is null then 'session_id is blank' end)
        as reject_reason
from logged
