with spans as (
    select * from {{ ref('int_llm__bill_spans') }}
),

shared_days as (
    select
        spans.provider,
        spans.source_file,
        spans.timezone,
        {{ llm_by_bytes('other.source_file') }} as other_file,
        other.timezone as other_zone,
        greatest(spans.first_day, other.first_day) as first_day,
        least(spans.last_day, other.last_day) as last_day
    from spans
    inner join spans as other
        on spans.provider = other.provider and {{ llm_by_bytes('spans.timezone') }} < other.timezone
    where spans.first_day <= other.last_day and other.first_day <= spans.last_day
),

-- Where one bill ends and the next starts, but not at the same instant.
seams as (
    select
        later.provider,
        {{ llm_by_bytes('later.source_file') }} as later_file,
        later.first_day,
        earlier.timezone as old_zone,
        later.timezone as new_zone,
        least(earlier.ends_at, later.starts_at) as starts_at,
        greatest(earlier.ends_at, later.starts_at) as ends_at,
        case when later.starts_at < earlier.ends_at then 'both bills' else 'neither bill' end as billed_on
    from spans as earlier
    inner join spans as later on earlier.provider = later.provider and earlier.last_day + 1 = later.first_day
    where earlier.ends_at <> later.starts_at
)

select {{ llm_issue('conflicting_bill', 'source_file', "
    {source_file} and {conflicts_with} state different {measure} for {provider}, first on {min(period_start)}.
    Remove the one that is wrong. If they are two accounts or two invoices, give each a subfolder.
", 'count(*)') }}
from {{ ref('int_llm__bill_versions') }}
where conflicts_with is not null
group by source_file, conflicts_with, provider, measure

union all

select {{ llm_issue('conflicting_bill', 'source_file', "
    {source_file} has {provider} days in {timezone}, and {min(other_file)} has the same days in {other_zone},
    first {min(first_day)}. Bills that share a day must share a time zone: set the timezone column, or export them again.
") }}
from shared_days
-- Two names for one offset, such as Asia/Shanghai and Etc/GMT-8, are one zone.
where
    {{ llm_to_utc('first_day', 'timezone') }} <> {{ llm_to_utc('first_day', 'other_zone') }}
    or {{ llm_to_utc('last_day + 1', 'timezone') }} <> {{ llm_to_utc('last_day + 1', 'other_zone') }}
group by source_file, provider, timezone, other_zone

union all

select {{ llm_issue('partial_bill', 'min(later_file)', "
    The days of {provider} change from {old_zone} to {new_zone} on {first_day}, so the hours from {starts_at} to
    {ends_at} UTC are on {billed_on}, and their calls show as a variance. To avoid it, export both in one time zone.
") }}
from seams
group by provider, old_zone, new_zone, first_day, starts_at, ends_at, billed_on
