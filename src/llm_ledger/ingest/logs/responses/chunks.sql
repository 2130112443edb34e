-- A stream's chunks may be in two files, or out of order. Its last may correct the input count.
with chunks as materialized (
    select
        *,
        row_number() over (
            order by progress = 'ended', output_tokens nulls first, logged_at, source_file, source_row
        ) as merit
    from logged_calls
    where progress is not null
),

judged as (
    select
        *,
        progress <> 'ended' and exists (
            select 1
            from chunks as later
            where later.request_id = chunks.request_id and later.model = chunks.model
                and later.merit > chunks.merit
                and abs(epoch(later.logged_at) - epoch(chunks.logged_at)) <= 600
                -- The ledger merges the others itself, and keeps the tags of each.
                and (chunks.progress = 'unfinished' or later.input_tokens <> chunks.input_tokens)
        ) as is_outdated
    from chunks
)

select * from logged_calls where progress is null

union all by name
select
    * exclude (merit, is_outdated),
    case
        when progress = 'unfinished' then 'assumed_usage'
        when is_outdated then 'duplicate'
    end as notice_kind,
    case
        when progress = 'unfinished' then {unfinished}
        when is_outdated then 'the chunks of a stream count once, at its last counts'
    end as notice_detail,
    is_outdated as notice_only
from judged
where not (is_outdated and progress = 'unfinished')
