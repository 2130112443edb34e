{{ config(materialized='incremental') }}
{% set since = llm_keep_days('int_llm__cost_digests') %}

with users as (
    select
        week_start,
        user_id
    from {{ ref('int_llm__abnormal_users') }}
    where week_start + 6 >= {{ since }}
),

sessions as (
    select
        calls.week_start,
        calls.user_id,
        calls.session_id,
        cast(sum(case when calls.session_id is not null then calls.input_tokens + calls.output_tokens end) as bigint)
            as tokens
    from {{ ref('int_llm__calls') }} as calls
    inner join users on calls.user_id = users.user_id and calls.week_start = users.week_start
    -- Six days of the week, and two for zones.
    where calls.logged_at >= {{ since }} - 8
    group by calls.week_start, calls.user_id, calls.session_id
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
