with compared as (
    select * from {{ ref('int_llm__compared_rows') }}
),

-- An id that comes back after more than 24 hours (86,400,000,000 microseconds), or with another input
-- count, has been reused.
with_id as (
    select
        row_key,
        id_key,
        tools_of,
        input_tokens,
        web_searches,
        at_micros,
        cost_basis,
        case
            when at_micros > lag(at_micros) over (partition by id_key, input_tokens order by at_micros) + 86400000000
                then 1
            else 0
        end as is_reuse
    from compared
    where id_key is not null
),

by_id as (
    select
        *,
        min(row_key) over (partition by id_key, input_tokens, use_number) as call_key
    from (
        select
            *,
            sum(is_reuse) over (partition by id_key, input_tokens order by at_micros) as use_number
        from with_id
    ) as numbered
),

-- A row with a cost and no usage has no input count to compare. A fee for a call's tools is booked
-- only if no log has counted the call's searches.
with_usage_elsewhere as (
    select
        logged.row_key,
        measured.call_key,
        row_number() over (
            partition by logged.row_key order by abs(logged.at_micros - measured.at_micros), measured.input_tokens
        ) as nearness
    from by_id as logged
    inner join by_id as measured
        on coalesce(logged.tools_of, logged.id_key) = measured.id_key
        and abs(logged.at_micros - measured.at_micros) <= 86400000000
    where logged.cost_basis = 'logged' and measured.input_tokens > 0
        and (logged.tools_of is null or measured.web_searches > 0)
),

files as (
    select
        content_key,
        source_file,
        mod(min(at_micros), 1000000) <> 0 as is_finely_timed,
        row_number() over (partition by content_key order by count(*) desc, {{ llm_by_bytes('source_file') }} asc)
            as file_rank
    from compared
    where id_key is null
    group by content_key, source_file
),

-- A row that is timed to the second repeats another file's only if the two files overlap.
repeated_files as (
    select
        files.content_key,
        files.source_file,
        min(fuller.file_rank) as file_rank
    from files
    inner join files as fuller on files.content_key = fuller.content_key and files.file_rank > fuller.file_rank
    inner join {{ ref('int_llm__overlapping_files') }} as overlapping
        on files.source_file = overlapping.source_file and fuller.source_file = overlapping.other_file
    where not files.is_finely_timed
    group by files.content_key, files.source_file
),

-- Equal rows in one file are separate calls, and the nth of them is the nth of the file that it repeats.
by_content as (
    select
        compared.row_key,
        compared.content_key,
        case when files.is_finely_timed then 1 else coalesce(repeated_files.file_rank, files.file_rank) end
            as file_rank,
        row_number() over (partition by compared.content_key, compared.source_file order by compared.row_key) as nth
    from compared
    inner join files on compared.content_key = files.content_key and compared.source_file = files.source_file
    left join repeated_files
        on files.content_key = repeated_files.content_key and files.source_file = repeated_files.source_file
)

select
    by_id.row_key,
    coalesce(elsewhere.call_key, by_id.call_key) as call_key
from by_id
left join with_usage_elsewhere as elsewhere on by_id.row_key = elsewhere.row_key and elsewhere.nearness = 1
union all
select
    row_key,
    min(row_key) over (partition by content_key, file_rank, nth) as call_key
from by_content
