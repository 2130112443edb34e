{% set hashes = llm_built_values(ref('int_llm__abnormal_users'), 'cast(' ~ llm_hash(['user_id']) ~ ' as string)') %}

with sessions as (
    select
        calls.week_start,
        calls.user_id,
        calls.session_id,
        case when calls.session_id is not null then {{ llm_count('calls.input_tokens + calls.output_tokens') }} end
            as tokens
    from {{ ref('int_llm__calls') }} as calls
    semi join {{ ref('int_llm__abnormal_users') }} as users
        on calls.user_id = users.user_id and calls.week_start = users.week_start
    where
        -- Six days of the week, and two for zones.
        {{ llm_is_due('calls.logged_at', days_before=8) }}
        -- Unlike the join, a list drops the other users' calls as soon as they are read.
        and {{ llm_shortcut(llm_hash(['calls.user_id']) ~ ' in (' ~ (hashes | sort | join(', ') or 'null') ~ ')') }}
    group by calls.week_start, calls.user_id, calls.session_id
)

select * from sessions
qualify row_number() over (partition by week_start, user_id order by tokens desc nulls last, session_id asc) = 1
