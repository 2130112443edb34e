with closing as (
    select distinct closed_in from {{ ref('out_llm__closing_months') }}
),

-- What was concluded of its rows is in a part's fingerprint too, so that it is stored anew once more is known.
calls as (
    select
        *,
        case
            when deployment is not null or is_logger_id is not null or is_sum or is_own_call
                then {{ llm_hash([llm_content_key('calls'), 'deployment', 'is_logger_id', 'is_sum', 'is_own_call']) }}
        end as conclusions_key
    from {{ ref('out_llm__closing_calls') }}
),

kept as (
    select
        'calls' as shape,
        source_file,
        last_seen,
        row_date,
        count(*) as row_count,
        min(logged_at) as first_at,
        min(source_row) as first_row,
        max(source_row) as last_row,
        {{ llm_part_fingerprint('calls') }}
        || coalesce('/' || {{ llm_string('sum(mod(conclusions_key, 1099511627776))') }}, '') as fingerprint
    from calls
    group by source_file, last_seen, row_date
    union all
    select
        'costs' as shape,
        source_file,
        last_seen,
        row_date,
        count(*) as row_count,
        cast(row_date as timestamp) as first_at,
        min(source_row) as first_row,
        max(source_row) as last_row,
        {{ llm_part_fingerprint('costs') }} as fingerprint
    from {{ ref('out_llm__closing_costs') }}
    group by source_file, last_seen, row_date
    union all
    select
        'bills' as shape,
        source_file,
        last_seen,
        row_date,
        count(*) as row_count,
        cast(row_date as timestamp) as first_at,
        min(source_row) as first_row,
        max(source_row) as last_row,
        {{ llm_part_fingerprint('bills') }} as fingerprint
    from {{ ref('out_llm__closing_bills') }}
    group by source_file, last_seen, row_date
),

wanted as (
    select
        *,
        row_number() over (
            partition by shape, source_file, row_date, fingerprint, first_row, last_row order by last_seen
        ) as copy_number
    from kept
),

archived as (
    select
        *,
        row_number() over (
            partition by shape, source_file, row_date, fingerprint, first_row, last_row order by last_seen
        ) as copy_number
    from {{ ref('int_llm__closed_parts') }}
),

digests as (
    select
        files.source_file,
        closing.closed_in as last_seen,
        files.digest
    from ({{ llm_files_read() }}) as files
    cross join closing
    union distinct
    select
        source_file,
        last_seen,
        digest
    from archived
)

-- A part that an earlier close stores keeps its id and its place. A new one's id starts with the month.
select
    coalesce(
        archived.part_id,
        cast(replace(closing.closed_in, '-', '') as bigint) * 1000000000
        + row_number() over (order by wanted.shape, wanted.source_file, wanted.last_seen, wanted.row_date)
    ) as part_id,
    coalesce(archived.stored_in, closing.closed_in) as stored_in,
    wanted.shape,
    wanted.source_file,
    wanted.last_seen,
    digests.digest,
    wanted.row_date,
    wanted.row_count,
    wanted.first_at,
    wanted.first_row,
    wanted.last_row,
    wanted.fingerprint
from wanted
cross join closing
left join archived
    on wanted.shape = archived.shape
    and wanted.source_file = archived.source_file
    and wanted.row_date = archived.row_date
    and wanted.fingerprint = archived.fingerprint
    and coalesce(wanted.first_row, 0) = coalesce(archived.first_row, 0)
    and coalesce(wanted.last_row, 0) = coalesce(archived.last_row, 0)
    and wanted.copy_number = archived.copy_number
left join digests on wanted.source_file = digests.source_file and wanted.last_seen = digests.last_seen
