{{ config(materialized='incremental') }}
{% set since = llm_keep_days('int_llm__cost_digests') %}

with users as (
    select
        week_start,
        user_id
    from {{ ref('int_llm__abnormal_users') }}
    where week_start + 6 >= {{ since }}
),

-- int_llm__calls would look for the owner of every call, and only these users' calls are wanted.
calls as (
    select
        users.week_start,
        users.user_id,
        {{ llm_text('logged.session_id') }} as session_id,
        logged.input_tokens + logged.output_tokens as tokens
    from {{ ref('int_llm__distinct_calls') }} as logged
    inner join users on {{ llm_text('logged.user_id') }} = users.user_id and logged.week_start = users.week_start
    left join {{ ref('int_llm__excluded_calls') }} as excluded on logged.row_key = excluded.row_key
    -- Six days of the week, and two for zones.
    where {{ llm_is_stale('logged.logged_at', since, days_before=8) }} and excluded.row_key is null
),

sessions as (
    select
        week_start,
        user_id,
        session_id,
        cast(sum(case when session_id is not null then tokens end) as bigint) as tokens
    from calls
    group by week_start, user_id, session_id
),

ranked as (
    select
        *,
        row_number() over (
            partition by week_start, user_id order by tokens desc nulls last, {{ llm_by_bytes('session_id') }} asc
        ) as size_rank
    from sessions
)

select
    week_start,
    user_id,
    session_id,
    tokens,
    week_start + 6 as kept_day
from ranked
where size_rank = 1
