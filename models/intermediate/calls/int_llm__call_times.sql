with named as (
    select
        logged.kind_key,
        logged.quarter_micros,
        logged.clock,
        {{ llm_instant('logged.quarter_micros') }} as logged_at,
        kinds.provider
    from {{ ref('int_llm__call_groups') }} as logged
    inner join {{ ref('int_llm__call_kinds') }} as kinds on logged.kind_key = kinds.kind_key
    where not logged.is_rejected
),

quarters as (
    select distinct
        clock,
        logged_at
    from named
),

in_utc as (
    select
        *,
        case clock
            when 'utc' then logged_at
            when 'local' then {{ llm_to_utc('logged_at', llm_zone('llm_log_timezone')) }}
            else {{ llm_to_utc('logged_at', llm_zone()) }}
        end as starts_at,
        clock = 'utc' or (clock = 'local' and {{ 'true' if var('llm_log_timezone', none) else 'false' }})
            as is_hour_known
    from quarters
),

zoned as (
    select
        named.kind_key,
        named.quarter_micros,
        named.provider,
        in_utc.*,
        coalesce(zones.timezone, {{ llm_zone() }}) as bill_zone
    from named
    inner join in_utc on named.clock = in_utc.clock and named.logged_at = in_utc.logged_at
    left join {{ ref('int_llm__bill_zones') }} as zones
        on named.provider = zones.provider and {{ llm_is_valid('zones', 'in_utc.starts_at') }}
),

zoned_quarters as (
    select distinct
        clock,
        logged_at,
        starts_at,
        bill_zone
    from zoned
),

dated as (
    select
        *,
        {{ llm_local_date('starts_at', llm_zone()) }} as call_date,
        case
            -- A bare date is the same day in every zone.
            when clock = 'date' then cast(logged_at as date)
            else {{ llm_local_date('starts_at', 'bill_zone') }}
        end as bill_date
    from zoned_quarters
),

days as (
    select
        call_date,
        -- Where the clocks repeat midnight, a call can come before the second one.
        least({{ llm_to_utc('call_date', llm_zone()) }}, min(starts_at)) as day_starts_at,
        {{ llm_to_utc('call_date + 1', llm_zone()) }} as day_ends_at
    from dated
    group by call_date
),

windows as (
    select
        provider,
        time_band,
        cast(valid_from as timestamp) as valid_from,
        cast(valid_to as timestamp) as valid_to,
        coalesce(weekdays, '1234567') as weekdays,
        coalesce(starts_at, '00:00') as starts_at,
        coalesce(ends_at, '24:00') as ends_at
    from {{ ref('stg_llm__peak_windows') }}
),

moments as (
    select distinct
        starts_at,
        {{ llm_string('mod(' ~ llm_day_number('starts_at') ~ ', 7) + 1') }} as weekday,
        substr({{ llm_string('starts_at') }}, 12, 5) as time_of_day
    from dated
),

banded as (
    select
        windows.provider,
        moments.starts_at,
        -- A holiday's off_peak wins over the weekday's peak.
        min(windows.time_band) as time_band
    from moments
    inner join windows
        on {{ llm_is_valid('windows', 'moments.starts_at') }}
        and replace(windows.weekdays, moments.weekday, '') <> windows.weekdays
        and moments.time_of_day >= windows.starts_at and moments.time_of_day < windows.ends_at
    where windows.provider in (select named.provider from named)
    group by windows.provider, moments.starts_at
)

select
    zoned.kind_key,
    zoned.quarter_micros,
    {{ llm_micros('dated.starts_at') }} - zoned.quarter_micros as to_utc_micros,
    dated.call_date,
    dated.bill_date,
    zoned.is_hour_known,
    days.day_starts_at,
    days.day_ends_at,
    coalesce(banded.time_band, 'off_peak') as time_band
from zoned
inner join dated
    on zoned.clock = dated.clock and zoned.logged_at = dated.logged_at and zoned.bill_zone = dated.bill_zone
inner join days on dated.call_date = days.call_date
left join banded on zoned.provider = banded.provider and dated.starts_at = banded.starts_at
where dated.call_date >= {{ llm_start_date() }}
