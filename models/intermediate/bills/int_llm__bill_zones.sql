with numbered as (
    select
        provider,
        timezone,
        {{ llm_micros('starts_at') }} as start_micros,
        {{ llm_micros('ends_at') }} as end_micros,
        row_number() over (partition by provider order by first_day, last_day, {{ llm_by_bytes('timezone') }}) as nth
    from {{ ref('int_llm__bill_spans') }}
),

spans as (
    select
        *,
        lag(timezone) over (partition by provider order by nth) as previous_zone,
        max(end_micros) over (partition by provider order by nth rows between unbounded preceding and 1 preceding)
            as previous_end_micros
    from numbered
),

-- The zone changes halfway between two bills, so that a call in the gap falls on a day of neither.
changes as (
    select
        *,
        case
            when start_micros < previous_end_micros then previous_end_micros
            else cast((previous_end_micros + start_micros) / 2 as bigint)
        end as change_micros
    from spans
    where timezone is distinct from previous_zone
)

select
    provider,
    timezone,
    {{ llm_instant('change_micros') }} as valid_from,
    {{ llm_instant('lead(change_micros) over (partition by provider order by nth)') }} as valid_to
from changes
