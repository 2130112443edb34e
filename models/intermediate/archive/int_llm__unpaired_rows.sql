-- A row of today's files and an archived one pair off if they are the same row. In each step, the
-- nth of the alike rows on one side meets the nth on the other, and those with no partner go on.
with in_files as (
    select
        *,
        row_number() over (
            partition by shape, content_key, source_file, is_live order by source_row nulls last, row_key nulls last
        ) as nth_in_file
    from {{ ref('int_llm__contested_rows') }}
),

-- Equal rows, and of those first the ones that have stayed in their file.
equal_rows as (
    select
        *,
        row_number() over (
            partition by shape, content_key, is_live
            order by
                sides_in_file desc, {{ llm_by_bytes('source_file') }} asc, source_row asc nulls last, nth_in_file asc
        ) as nth_equal
    from (
        select
            *,
            count(*) over (partition by shape, content_key, source_file, nth_in_file) as sides_in_file
        from in_files
    ) as counted
),

after_equal as (
    select
        *,
        count(*) over (partition by shape, content_key, nth_equal) = 2 as has_equal
    from equal_rows
),

-- Where another file has only some of an archived file's equal rows, the rest would pass for its
-- duplicates. So that archived file stays whole, and it is the other's rows that repeat it.
split_files as (
    select source_file
    from after_equal
    where not is_live and request_id is null
    group by source_file, content_key
    having count(case when has_equal and sides_in_file = 1 then 1 end) > 0
        and count(case when not has_equal then 1 end) > 0
),

-- The same id and second. Exact copies of a row with an id are one call, so they go together.
same_id as (
    select
        *,
        dense_rank() over (
            partition by request_id, row_at, is_live
            order by {{ llm_by_bytes('subject') }} nulls last, amounts_key, content_key
        ) as nth_with_id
    from after_equal
    where not has_equal
),

after_same_id as (
    select
        *,
        request_id is not null
        and count(case when is_live then 1 end) over (partition by request_id, row_at, nth_with_id) > 0
        and count(case when not is_live then 1 end) over (partition by request_id, row_at, nth_with_id) > 0
            as has_same_id
    from same_id
),

-- The same second, model and counts, or the same date, feature and amount. Two ids are two calls,
-- so the rows that have one meet those that have none first.
same_amounts as (
    select
        *,
        row_number() over (
            partition by shape, row_at, subject, amounts_key, is_live
            order by
                (request_id is null) = is_live, {{ llm_by_bytes('team') }} nulls last,
                {{ llm_by_bytes('source_file') }}, source_row nulls last, content_key, row_key nulls last
        ) as nth_alike
    from after_same_id
    where not has_same_id
),

after_same_amounts as (
    select
        *,
        count(*) over (partition by shape, row_at, subject, amounts_key, nth_alike) = 2
        and count(request_id) over (partition by shape, row_at, subject, amounts_key, nth_alike) < 2
            as has_same_amounts
    from same_amounts
),

-- An earlier release did not judge who made an id, and may have read another id from the same line.
same_line as (
    select
        *,
        row_number() over (
            partition by shape, source_file, source_row, row_at, subject, is_live, is_id_judged
            order by amounts_key, content_key, row_key nulls last
        ) as nth_on_line
    from after_same_amounts
    where not has_same_amounts
),

after_same_line as (
    select
        *,
        source_row is not null and is_id_judged = is_live and count(case when is_id_judged = is_live then 1 end) over (
            partition by shape, source_file, source_row, row_at, subject, nth_on_line
        ) = 2 as has_same_line
    from same_line
)

select
    shape,
    is_live,
    row_key,
    source_file,
    source_row,
    row_date,
    row_at,
    subject,
    team,
    amounts,
    is_in_closed_month,
    false as is_in_a_file
from after_same_line
where not has_same_line
union all
select
    shape,
    is_live,
    row_key,
    source_file,
    source_row,
    row_date,
    row_at,
    subject,
    team,
    amounts,
    is_in_closed_month,
    true as is_in_a_file
from after_equal
where not is_live and has_equal and sides_in_file = 1 and request_id is null
    and source_file in (select split_files.source_file from split_files)
