-- Which conversations or agent runs cost most, and whose were they?
select
    session_id,
    min(user_id) as user_id,
    min(feature) as feature,
    min(called_at) as started_at,
    sum(calls) as calls,
    sum(cost) as cost
from {{ ref('fct_llm__calls') }}
where session_id is not null
group by session_id
order by cost desc nulls last, session_id asc
