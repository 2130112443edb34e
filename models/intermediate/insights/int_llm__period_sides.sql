with stretches as (
    select distinct
        {{ llm_start_of('week', 'cost_date') }} as week_start,
        {{ llm_start_of('month', 'cost_date') }} as month_start
    from {{ ref('int_llm__costs') }}
),

-- A day counts in its own week and month, and as the previous side of the ones after them.
sides as (
    select
        week_start,
        month_start,
        'week' as period,
        week_start as period_start,
        false as is_previous
    from stretches
    union all
    select
        week_start,
        month_start,
        'week' as period,
        week_start + 7 as period_start,
        true as is_previous
    from stretches
    union all
    select
        week_start,
        month_start,
        'month' as period,
        month_start as period_start,
        false as is_previous
    from stretches
    union all
    select
        week_start,
        month_start,
        'month' as period,
        {{ llm_add_months('month_start', 1) }} as period_start,
        true as is_previous
    from stretches
)

select sides.*
from sides
inner join {{ ref('int_llm__gate') }} as run on sides.period_start <= run.today
