with closing as (
    select
        closed_in,
        {{ llm_add_months('max(month_start)', 1) }} as first_open_day
    from {{ ref('out_llm__closing_months') }}
    group by closed_in
),

-- Time zones move a call by up to two days, so near the month's end the call's own day decides.
last_calls as (
    select
        calls.row_key,
        calls.request_id
    from {{ ref('int_llm__distinct_calls') }} as calls
    inner join closing on calls.call_date >= closing.first_open_day - 5 and calls.call_date < closing.first_open_day
),

-- A copy that was logged after midnight may be the one that gave a call its tags.
last_rows as (
    select row_key from last_calls
    union distinct
    select row_key
    from {{ ref('int_llm__duplicates') }}
    where kept_row_key in (select last_calls.row_key from last_calls)
    union distinct
    select checked.row_key
    from {{ ref('int_llm__checked_calls') }} as checked
    inner join closing
        on checked.logged_at >= cast(closing.first_open_day - 2 as timestamp)
        and checked.logged_at < cast(closing.first_open_day + 3 as timestamp)
    where checked.request_id in (select last_calls.request_id from last_calls)
),

with_no_id as (
    select
        compared.row_key,
        compared.content_key,
        compared.source_file,
        count(*) over (partition by same.call_key) as copies
    from {{ ref('int_llm__compared_rows') }} as compared
    inner join {{ ref('int_llm__same_calls') }} as same on compared.row_key = same.row_key
    where compared.id_key is null
),

-- Rows that are calls of their own, though other files have equal rows.
told_apart as (
    select
        row_key,
        min(source_file) over (partition by content_key) <> max(source_file) over (partition by content_key)
        and max(copies) over (partition by content_key, source_file) = 1 as is_own_call
    from with_no_id
)

select
    {{ llm_logged_columns('calls') }},
    is_own_call,
    coalesce(last_seen, closed_in) as last_seen,
    cast(logged_at as date) as row_date
from (
    select
        logged.*,
        closing.closed_in,
        logged.was_own_call or coalesce(told_apart.is_own_call, false) as is_own_call
    from {{ ref('int_llm__logged_calls') }} as logged
    cross join closing
    left join last_rows on logged.row_key = last_rows.row_key
    left join told_apart on logged.row_key = told_apart.row_key
    left join {{ ref('int_llm__rejected_calls') }} as rejected on logged.row_key = rejected.row_key
    where logged.last_seen is not null or (
        rejected.row_key is null
        and (logged.logged_at < cast(closing.first_open_day - 2 as timestamp) or last_rows.row_key is not null)
    )
) as kept
