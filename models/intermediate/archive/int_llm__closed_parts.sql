with parts as (
    select * from {{ ref('stg_llm__closed_parts') }}
),

archived_files as (
    select distinct
        source_file,
        digest
    from parts
),

live_files as ({{ llm_files_read() }}),

gone_files as (
    select
        source_file,
        digest,
        row_number() over (partition by digest order by {{ llm_by_bytes('source_file') }}) as copy_number
    from archived_files
    where not exists (
        select 1 from live_files
        where live_files.source_file = archived_files.source_file and live_files.digest = archived_files.digest
    )
),

new_files as (
    select
        source_file,
        digest,
        row_number() over (partition by digest order by {{ llm_by_bytes('source_file') }}) as copy_number
    from live_files
    where not exists (
        select 1 from archived_files
        where archived_files.source_file = live_files.source_file and archived_files.digest = live_files.digest
    )
),

-- A file with the same bytes, under its own name or a new one, needs no row compared.
by_file as (
    select
        parts.*,
        coalesce(live_files.source_file, new_files.source_file) as same_file
    from parts
    left join live_files on parts.source_file = live_files.source_file and parts.digest = live_files.digest
    left join gone_files on parts.source_file = gone_files.source_file and parts.digest = gone_files.digest
    left join new_files on gone_files.digest = new_files.digest and gone_files.copy_number = new_files.copy_number
),

-- Nor does a day of calls that a table, or a file that has grown, holds as it was.
sought_days as (
    select
        part_id,
        source_file,
        row_date,
        last_seen,
        {{ llm_split_part('fingerprint', '/', 1) }} as fingerprint
    from by_file
    where shape = 'calls' and same_file is null
),

sought_dates as (
    select distinct row_date from sought_days
),

live_days as (
    select
        live.source_file,
        sought.row_date,
        {{ llm_part_fingerprint('calls') }} as fingerprint
    from {{ ref('stg_llm__calls') }} as live
    inner join sought_dates as sought on cast(live.logged_at as date) = sought.row_date
    where live.problem is null and not exists (
        select 1 from by_file
        where by_file.same_file = live.source_file
    )
    group by live.source_file, sought.row_date
),

-- Two hosts can have equal days, so days pair off one to one, and first those that kept their file.
numbered_sought_days as (
    select
        sought_days.*,
        row_number() over (
            partition by sought_days.row_date, sought_days.fingerprint
            order by
                live_days.source_file is null asc,
                {{ llm_by_bytes('sought_days.source_file') }} asc,
                sought_days.last_seen desc
        ) as nth
    from sought_days
    left join live_days
        on sought_days.source_file = live_days.source_file
        and sought_days.row_date = live_days.row_date
        and sought_days.fingerprint = live_days.fingerprint
),

sought_in_files as (
    select distinct
        source_file,
        row_date,
        fingerprint
    from sought_days
),

numbered_live_days as (
    select
        live_days.*,
        row_number() over (
            partition by live_days.row_date, live_days.fingerprint
            order by sought.source_file is null, {{ llm_by_bytes('live_days.source_file') }}
        ) as nth
    from live_days
    left join sought_in_files as sought
        on live_days.source_file = sought.source_file
        and live_days.row_date = sought.row_date
        and live_days.fingerprint = sought.fingerprint
)

select
    by_file.part_id,
    by_file.stored_in,
    closes.seal,
    by_file.shape,
    by_file.source_file,
    by_file.last_seen,
    by_file.digest,
    by_file.row_date,
    by_file.row_count,
    by_file.first_at,
    by_file.first_row,
    by_file.last_row,
    by_file.fingerprint,
    coalesce(by_file.same_file, live.source_file) as found_in,
    by_file.same_file is not null as is_same_file
from by_file
left join {{ llm_closes() }} as closes on by_file.stored_in = closes.closed_in
left join numbered_sought_days as sought on by_file.part_id = sought.part_id
left join numbered_live_days as live
    on sought.row_date = live.row_date and sought.fingerprint = live.fingerprint and sought.nth = live.nth
