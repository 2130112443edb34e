-- Anthropic's analytics page by rows, largest first, so one day may be spread over any pages.
-- Each page takes the rest of its days from the others, and then compares as any version does.
with paged as materialized (
    select
        *,
        parse_dirpath(source_file, 'forward_slash') || '/' || report || '/' || period || '/'
        || least(epoch(ends_at - starts_at), 86400) as series,
        coalesce(amount, 0) + coalesce(input_tokens, 0) + coalesce(output_tokens, 0) as size
    from paged_lines
    where row_id is not null and problem is null
),

pages as materialized (
    select
        *,
        bool_or(not has_more) over (partition by series, dimensions) as has_last_page
    from (
        select
            series, source_file, page, has_more, refreshed_at,
            list_sort(list_distinct(flatten(list(distinct string_split(',' || grouped_by, ','))))) as dimensions,
            min(starts_at) as first_at,
            max(starts_at) as last_at,
            min(size) as smallest,
            max(size) as largest
        from paged
        group by all
    )
),

-- Reports that are grouped differently hold the same money, and must not add up. A reply does not
-- say how it was grouped, and a dimension may be null all through one page of it.
grouped as materialized (
    select own.* replace (coalesce(wider.dimensions, own.dimensions) as dimensions)
    from pages as own
    left join pages as wider
        on own.series = wider.series
        and len(own.dimensions) < len(wider.dimensions) and list_has_all(wider.dimensions, own.dimensions)
        and (
            (own.has_more and not own.has_last_page)
            or (not wider.has_last_page and (own.largest <= wider.smallest or own.first_at > wider.last_at
                or (own.first_at = wider.last_at and wider.first_at < wider.last_at)))
        )
    qualify row_number() over (
        partition by own.series, own.source_file, own.page order by len(wider.dimensions) desc, wider.dimensions
    ) = 1
),

placed as materialized (
    select
        paged.*,
        grouped.series || cast(grouped.dimensions as varchar) as pull,
        bool_or(paged.has_more) over (partition by grouped.series, grouped.dimensions) as is_paged
    from paged
    inner join grouped using (series, source_file, page)
),

latest as (
    select * from placed
    qualify row_number() over (
        partition by pull, row_id order by refreshed_at desc nulls last, size desc, source_file, page
    ) = 1
),

page_days as (
    select distinct pull, source_file, page, period_start, refreshed_at from placed
),

-- Figures are revised for weeks, so a row that was refreshed later replaces an earlier one.
kept as materialized (
    select placed.*
    from placed
    inner join latest using (pull, row_id)
    where not coalesce(latest.refreshed_at > placed.refreshed_at, false)
),

taken as (
    select latest.* replace (own.source_file as source_file, own.page as page, null as source_row)
    from page_days as own
    inner join latest using (pull, period_start)
    where (latest.is_paged or latest.refreshed_at > own.refreshed_at) and not exists (
        select 1 from kept
        where (kept.pull, kept.row_id, kept.source_file, kept.page)
            = (latest.pull, latest.row_id, own.source_file, own.page)
    )
),

-- A last page follows the others in time or in size, and a request spans at most 31 days.
unfinished as (
    select own.source_file, own.page
    from grouped as own
    where own.has_more and not exists (
        select 1 from grouped as later
        where later.series = own.series and later.dimensions = own.dimensions and not later.has_more
            and coalesce(later.refreshed_at >= own.refreshed_at, true)
            and (later.last_at >= own.last_at or later.smallest <= own.smallest)
            and greatest(later.last_at, own.last_at) - least(later.first_at, own.first_at) < interval 31 day
    )
)

select * exclude (row_id, grouped_by, has_more, refreshed_at)
from (
    select
        * exclude (series, size, pull, is_paged),
        (source_file, page) in (select (source_file, page) from unfinished) as lacks_last_page
    from (select * from kept union all select * from taken)
    union all by name
    select * from paged_lines where row_id is null or problem is not null
)
