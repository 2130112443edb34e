{% set in_order = 'partition by provider order by first_day, last_day, timezone, source_file' %}

with spans as (
    select
        *,
        lag(timezone) over ({{ in_order }}) as previous_zone,
        {{ llm_micros('starts_at') }} as start_micros,
        max({{ llm_micros('ends_at') }}) over ({{ in_order }} rows between unbounded preceding and 1 preceding)
            as previous_end_micros
    from {{ ref('int_llm__bill_spans') }}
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
    {{ llm_instant('lead(change_micros) over (' ~ in_order ~ ')') }} as valid_to
from changes
