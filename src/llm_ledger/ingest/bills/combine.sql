-- An export has a row for each key and kind of token. Summing them first keeps the rest small.
with summed as (
    select
        * exclude (source_row, amount, input_tokens, output_tokens),
        min(source_row) as source_row,
        sum(amount) as amount,
        -- Staging rejects a count as large as this.
        cast(case when sum(input_tokens) >= 1e15 then 1000000000000000 else sum(input_tokens) end as bigint)
            as input_tokens,
        cast(case when sum(output_tokens) >= 1e15 then 1000000000000000 else sum(output_tokens) end as bigint)
            as output_tokens
    from bill_lines
    where problem is null
    group by all
),

located as (
    select
        *,
        parse_dirpath(source_file, 'forward_slash') as folder,
        coalesce(amount, 0) + coalesce(input_tokens, 0) + coalesce(output_tokens, 0) as size
    from summed
),

-- A page of empty buckets does not say which report it is, unless its file or folder has only one.
labelled as (
    select * replace (coalesce(
        report,
        case when count(distinct report) over file = 1 then max(report) over file end,
        case
            when count(distinct report) over account <= 1 and count(report) over account_day = 0
                then coalesce(max(report) over account, 'cost')
        end
    ) as report)
    from located
    window
        file as (partition by source_file),
        account as (partition by folder),
        account_day as (partition by folder, period_start)
),

missing_pages as (
    select distinct
        source_file,
        'partial_bill' as notice_kind,
        'has_more is true, but no file in its folder goes on from ' || next_page_at
        || ' UTC: save the next page beside it' as notice_detail,
        true as notice_only
    from (select distinct source_file, folder, report, next_page_at from labelled) as pages
    where next_page_at is not null and not exists (
        select 1 from labelled as later
        where later.folder = pages.folder
            and coalesce(later.report = pages.report, true)
            and later.starts_at <= pages.next_page_at and pages.next_page_at < later.ends_at
    )
    union all
    select distinct
        source_file,
        'partial_bill' as notice_kind,
        'has_more is true, but the last page of its report is not in its folder:'
        || ' save all the pages beside it' as notice_detail,
        true as notice_only
    from labelled
    where lacks_last_page
),

-- Replies that were appended to one file may repeat a bucket. They settle as files do.
page_buckets as (
    select
        source_file, provider, report, period_start, starts_at, ends_at, page,
        min(source_row) as source_row,
        sum(size) as size,
        max(ends_at) over (partition by source_file, provider, report, page) as page_ends_at
    from labelled
    group by source_file, provider, report, period_start, starts_at, ends_at, page
),

page_versions as (
    select
        *,
        row_number() over versions = 1 as is_current,
        size <> first(size) over versions
        and not (
            ends_at = page_ends_at and ends_at < first(page_ends_at) over versions
            and size < first(size) over versions
        ) as is_conflict
    from page_buckets
    window versions as (
        partition by source_file, provider, report, starts_at, ends_at
        order by page_ends_at desc, page desc
    )
),

conflicts as (
    select
        source_file,
        source_row,
        'the file states ' || period_start || ' twice, with different figures: keep one version,'
        || ' and give each account a folder of its own' as problem
    from page_versions
    where is_conflict
),

lines as materialized (
    select labelled.*, ends_at - starts_at < interval 1 day as is_part_of_day
    from labelled
    semi join (select * from page_versions where is_current)
        using (source_file, provider, report, starts_at, ends_at, page)
),

-- What each file has of each day. Rank 1 goes on longest, and so is the latest export.
file_spans as materialized (
    select
        *,
        row_number() over (
            partition by folder, provider, report, period_start
            order by file_ends_at desc, file_starts_at asc, source_file asc
        ) as file_rank,
        file_ends_at - last_starts_at <= interval 1 hour
        and file_ends_at < max(file_ends_at) filter (where is_part_of_day) over (
            partition by folder, provider, report, period_start
        ) as is_cut_short
    from (
        select
            folder, provider, report, period_start, source_file,
            bool_and(is_part_of_day) as is_part_of_day,
            min(min(starts_at)) over file as file_starts_at,
            max(max(starts_at)) over file as last_starts_at,
            max(max(ends_at)) over file as file_ends_at
        from lines
        group by folder, provider, report, period_start, source_file
        window file as (partition by source_file, provider, report)
    )
),

-- Each hour once, from the latest file that spans it.
hours as materialized (
    select lines.*
    from lines
    inner join file_spans as own using (folder, provider, report, period_start, source_file)
    where lines.is_part_of_day and not exists (
        select 1 from file_spans as later
        where (later.folder, later.provider, later.report, later.period_start)
            = (own.folder, own.provider, own.report, own.period_start)
            and later.is_part_of_day and later.file_rank < own.file_rank
            and later.file_starts_at < lines.ends_at and lines.starts_at < later.file_ends_at
    )
),

-- A file's last hour may not have been over, so one that goes on, and has no less, states that hour.
file_days as materialized (
    select
        own.*,
        case
            when own.is_cut_short and (
                select coalesce(sum(size), 0) from lines
                where (lines.source_file, lines.provider, lines.report) = (own.source_file, own.provider, own.report)
                    and lines.starts_at >= own.last_starts_at
            ) <= (
                select coalesce(sum(size), 0) from hours
                where (hours.folder, hours.provider, hours.report) = (own.folder, own.provider, own.report)
                    and hours.starts_at < own.file_ends_at and hours.ends_at > own.last_starts_at
            ) then own.last_starts_at
            else own.file_ends_at
        end as settled_until
    from file_spans as own
),

-- A file that starts or stops within a day takes the day's other hours from its neighbours.
completed as materialized (
    select lines.*
    from lines
    inner join file_days using (folder, provider, report, period_start, source_file)
    where lines.starts_at < file_days.settled_until
    union all
    select hours.* replace (file_days.source_file as source_file, null as source_row)
    from hours
    inner join file_days using (folder, provider, report, period_start)
    where hours.ends_at <= file_days.file_starts_at or hours.starts_at >= file_days.settled_until
),

-- One that still lacks the morning gives way to a file that has it, and has more.
statements as materialized (
    select * from (
        select
            folder, provider, report, period_start, source_file, file_rank, file_starts_at,
            min(starts_at) as starts_at,
            bool_and(coalesce(is_reply, false)) as is_reply,
            sum(size) as size
        from completed
        inner join file_days using (folder, provider, report, period_start, source_file)
        group by all
    )
    qualify starts_at < file_starts_at or cast(file_starts_at as date) < period_start
        or coalesce(size >= max(size) over (
            partition by folder, provider, report, period_start
            order by starts_at groups between unbounded preceding and 1 preceding
        ), true)
),

late_starts as (
    select distinct
        source_file,
        'partial_bill' as notice_kind,
        'it starts at ' || starts_at || ' UTC, and no file in its folder has the hours before:'
        || ' ask for the report from midnight UTC' as notice_detail,
        true as notice_only
    from statements
    where is_reply and starts_at > period_start and starts_at = file_starts_at
),

stated as materialized (
    select completed.*, file_rank
    from completed
    inner join statements using (folder, provider, report, period_start, source_file)
),

-- Completions and embeddings are two reports of one day's tokens, so each file takes the other's.
other_reports as (
    select latest.* replace (takers.source_file as source_file, null as source_row)
    from (
        select * from stated
        where report <> 'cost'
        qualify file_rank = min(file_rank) over (partition by folder, report, period_start)
    ) as latest
    inner join (
        select folder, period_start, source_file, list(report) as reports
        from statements
        where report <> 'cost'
        group by all
    ) as takers using (folder, period_start)
    where not list_contains(takers.reports, latest.report)
)

select
    source_file, source_row, provider, model, period, period_start, timezone,
    case when report = 'cost' then cast(
        case when part = 0 then coalesce(amount, 0) % 500000000000 else sign(amount) * 500000000000 end
        as decimal(24, 12)
    ) end as amount,
    case when report = 'cost' then currency end as currency,
    input_tokens, output_tokens
from (
    -- A line holds less than a trillion, so a larger sum goes on several.
    select *, unnest(range(cast(coalesce(abs(amount - amount % 500000000000) / 5e11, 0) as bigint) + 1)) as part
    from (select * from stated union all select * from other_reports)
)
where report = 'cost' or input_tokens is not null
union all by name
select source_file, source_row, problem from bill_lines where problem is not null
union all by name
select * from conflicts
union all by name
select * from missing_pages
union all by name
select * from late_starts
