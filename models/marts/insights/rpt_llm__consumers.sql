select
    users.week_start,
    cast(users.anomaly_rank as bigint) as anomaly_rank,
    users.user_id,
    users.exact_cost as cost,
    {{ llm_rounded('users.usual_cost') }} as usual_cost,
    {{ llm_rounded('users.peer_cost') }} as peer_cost,
    sessions.session_id as largest_session_id,
    sessions.tokens as largest_session_tokens
from {{ ref('int_llm__abnormal_users') }} as users
left join {{ ref('int_llm__largest_sessions') }} as sessions
    on users.week_start = sessions.week_start and users.user_id = sessions.user_id
