-- A session counts in the week of its last call.
with successful_sessions as (
    select max(week_start) as week_start
    from {{ ref('int_llm__calls') }}
    where session_id in (
        select outcomes.session_id
        from {{ ref('stg_llm__outcomes') }} as outcomes
        where outcomes.is_success and outcomes.reject_reason is null
    )
    group by session_id
),

counted as (
    select
        week_start,
        count(*) as successful_sessions,
        0 as operations
    from successful_sessions
    group by week_start
    union all
    select
        week_start,
        0 as successful_sessions,
        count(distinct operation_id) as operations
    from {{ ref('int_llm__calls') }}
    where operation_id is not null
    group by week_start
)

select
    week_start,
    cast(sum(successful_sessions) as bigint) as successful_sessions,
    cast(sum(operations) as bigint) as operations
from counted
group by week_start
