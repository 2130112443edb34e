with days as (
    select distinct
        provider,
        source_file,
        timezone,
        period_start,
        last_day
    from {{ ref('int_llm__checked_bills') }}
    where reject_reason is null and period_start >= {{ llm_start_date() }}
),

-- A file's offset may change and change back, as with summer time.
numbered as (
    select
        *,
        row_number() over (
            partition by provider, source_file order by period_start, last_day, {{ llm_by_bytes('timezone') }}
        )
        - row_number() over (partition by provider, source_file, timezone order by period_start, last_day) as run
    from days
),

spans as (
    select
        provider,
        source_file,
        timezone,
        min(period_start) as first_day,
        max(last_day) as last_day
    from numbered
    group by provider, source_file, timezone, run
)

select
    *,
    {{ llm_to_utc('first_day', 'timezone') }} as starts_at,
    {{ llm_to_utc('last_day + 1', 'timezone') }} as ends_at
from spans
