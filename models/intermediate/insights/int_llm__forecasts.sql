-- A series is a scope, a name and a source: the calls of one team, say.
with calendar as (
    select
        today,
        {{ llm_start_of('month', 'today') }} as month_start,
        {{ llm_add_months(llm_start_of('month', 'today'), -1) }} as previous_start,
        {{ llm_month_end('today') }} as month_end
    from {{ ref('int_llm__gate') }}
),

-- Calls and costs/ may be exported up to different days. A source's last day may be unfinished.
spans as (
    select
        scope,
        name,
        cost_source,
        min(cost_date) as first_day,
        max(max(cost_date)) over (partition by cost_source) as last_day
    from {{ ref('int_llm__cost_rhythms') }}
    where is_running
    group by scope, name, cost_source
),

-- That last day and the four weeks before it, quiet days included.
recent as (
    select
        spans.scope,
        spans.name,
        spans.cost_source,
        spans.first_day,
        spans.last_day,
        ages.id as age,
        spans.last_day - ages.id as cost_date
    from spans
    inner join {{ llm_numbers(29) }} as ages on spans.last_day - ages.id >= spans.first_day
),

costed as (
    select
        recent.*,
        mod({{ llm_day_number('recent.cost_date') }}, 7) as weekday,
        coalesce({{ llm_double('daily.cost') }}, 0) as cost
    from recent
    left join {{ ref('int_llm__cost_rhythms') }} as daily
        on recent.scope = daily.scope
        and recent.name = daily.name
        and recent.cost_source = daily.cost_source
        and recent.cost_date = daily.cost_date
        and daily.is_running
),

-- The last day is no history, unless the series has no other.
history as (
    select
        *,
        count(*) over (partition by scope, name, cost_source) as days,
        nth_value(cost, 2) over (
            partition by scope, name, cost_source
            order by cost desc rows between unbounded preceding and unbounded following
        ) as second_cost
    from costed
    where age > 0 or first_day = last_day
),

-- One day far above all others is an incident, and is not expected again.
calmed as (
    select
        *,
        case when days >= 14 and cost > 1.5 * second_cost then second_cost else cost end as calm_cost
    from history
),

weeks as (
    select
        scope,
        name,
        cost_source,
        last_day,
        days,
        {{ llm_steady_sum('calm_cost', where='days >= 7 and age between 1 and 7') }} as week_1,
        {{ llm_steady_sum('calm_cost', where='days >= 14 and age between 8 and 14') }} as week_2,
        {{ llm_steady_sum('calm_cost', where='days >= 21 and age between 15 and 21') }} as week_3,
        {{ llm_steady_sum('calm_cost', where='days >= 28 and age between 22 and 28') }} as week_4
    from calmed
    group by scope, name, cost_source, last_day, days
),

steps as (
    select
        *,
        week_1 - week_2 as step_1,
        week_2 - week_3 as step_2,
        coalesce(week_3 - week_4, week_2 - week_3) as step_3
    from weeks
),

-- The trend is the smallest of the weekly steps, if they all go one way. So one jump is no trend.
trends as (
    select
        *,
        case
            when step_1 > 0 and step_2 > 0 and step_3 > 0 then least(step_1, step_2, step_3)
            when step_1 < 0 and step_2 < 0 and step_3 < 0 then greatest(step_1, step_2, step_3)
            else 0
        end as weekly_step
    from steps
),

-- A weekday is like itself. If it has not been seen yet, it is like the other working days or the
-- other weekend day and, failing that, like any day.
likenesses as (
    select
        calmed.scope,
        calmed.name,
        calmed.cost_source,
        calmed.calm_cost,
        weekdays.id as weekday,
        rank() over (
            partition by calmed.scope, calmed.name, calmed.cost_source, weekdays.id
            order by calmed.weekday = weekdays.id desc, (calmed.weekday > 4) = (weekdays.id > 4) desc
        ) as likeness
    from calmed
    cross join {{ llm_numbers(7) }} as weekdays
),

weekdays as (
    select
        scope,
        name,
        cost_source,
        weekday,
        {{ llm_steady_sum('calm_cost') }} / count(*) as usual_cost
    from likenesses
    where likeness = 1
    group by scope, name, cost_source, weekday
),

patterns as (
    select
        scope,
        name,
        cost_source,
        {{ llm_steady_sum('usual_cost') }} as usual_week
    from weekdays
    group by scope, name, cost_source
),

levels as (
    select
        trends.*,
        patterns.usual_week,
        case
            when trends.week_1 is null then patterns.usual_week
            -- Two weeks are steadier than one, unless the level has just moved.
            when abs(trends.step_1 - trends.weekly_step) < 0.15 * trends.week_1
                then (trends.week_1 + trends.week_2 + trends.weekly_step) / 2
            else trends.week_1
        end as weekly_cost
    from trends
    inner join patterns using (scope, name, cost_source)
),

noise as (
    select
        scope,
        name,
        cost_source,
        -- The mean deviation, as a standard deviation. Fitting the weekdays uses up a few days.
        1.25 * {{ llm_steady_sum('abs(history.cost - weekdays.usual_cost)') }} / greatest(count(*) - 4, 1)
            as daily_noise
    from history
    inner join weekdays using (scope, name, cost_source, weekday)
    group by scope, name, cost_source
),

days_ahead as (
    select
        levels.scope,
        levels.name,
        levels.cost_source,
        levels.days,
        levels.usual_week,
        levels.last_day + later.id as cost_date,
        mod({{ llm_day_number('levels.last_day + later.id') }}, 7) as weekday,
        -- The level stands in the middle of the last week, four days before the last day.
        greatest(levels.weekly_cost + levels.weekly_step * (later.id + 4) / 7, 0) as weekly_cost
    from levels
    cross join calendar
    inner join {{ llm_numbers(45) }} as later
        on levels.last_day + later.id between calendar.month_start and calendar.month_end
    -- A source that has been silent for two weeks, and all this month, has stopped.
    where levels.last_day > calendar.today - 14 or levels.last_day >= calendar.month_start
),

-- A day takes its weekday's share of the week. The last day is only filled up to that.
expected as (
    select
        scope,
        name,
        cost_source,
        days_ahead.days,
        greatest(
            days_ahead.weekly_cost * coalesce(weekdays.usual_cost / nullif(days_ahead.usual_week, 0), 0)
            - coalesce(costed.cost, 0),
            0
        ) as cost
    from days_ahead
    inner join weekdays using (scope, name, cost_source, weekday)
    left join costed using (scope, name, cost_source, cost_date)
),

running as (
    select
        scope,
        name,
        expected.days,
        noise.daily_noise,
        count(*) as days_to_come,
        {{ llm_steady_sum('expected.cost') }} as cost_to_come
    from expected
    inner join noise using (scope, name, cost_source)
    group by scope, name, cost_source, expected.days, noise.daily_noise
),

booked as (
    select
        daily.scope,
        daily.name,
        {{ llm_sum('daily.cost', where='daily.cost_date >= calendar.month_start') }} as cost_to_date,
        {{ llm_sum('daily.cost', where='daily.is_due') }} as lumps_due
    from {{ ref('int_llm__cost_rhythms') }} as daily
    inner join calendar on daily.cost_date >= calendar.previous_start
    group by daily.scope, daily.name
),

parts as (
    select
        scope,
        name,
        0 as cost_to_date,
        {{ llm_rounded('cost_to_come') }} as cost_to_come,
        -- The days' own noise, the error that it leaves in the level, and the level's drift.
        1.5 * sqrt(
            power(daily_noise, 2) * days_to_come * (1 + days_to_come / 10.0)
            + power(cost_to_come * (0.05 + 0.5 / days), 2)
        ) as margin
    from running
    union all
    select
        scope,
        name,
        cost_to_date,
        lumps_due as cost_to_come,
        {{ llm_double('lumps_due') }} * 0.1 as margin
    from booked
),

summed as (
    select
        calendar.month_start,
        parts.scope,
        parts.name,
        {{ llm_sum('parts.cost_to_date') }} as cost_to_date,
        {{ llm_sum('parts.cost_to_come', where='calendar.today < calendar.month_end') }} as cost_to_come,
        {{ llm_sum(llm_rounded('parts.margin'), where='calendar.today < calendar.month_end') }} as margin
    from parts
    cross join calendar
    group by calendar.month_start, parts.scope, parts.name
),

-- The total is the sum of the teams, so that the table adds up. Its margin is its own.
tied as (
    select
        month_start,
        scope,
        name,
        cost_to_date,
        case
            when scope <> 'total' then cost_to_come
            else {{ llm_money("sum(case when scope = 'team' then cost_to_come else 0 end) over ()") }}
        end as cost_to_come,
        margin
    from summed
)

select
    month_start,
    scope,
    name,
    cost_to_date,
    {{ llm_money('cost_to_date + cost_to_come') }} as forecast_cost,
    {{ llm_money('cost_to_date + greatest(cost_to_come - margin, 0)') }} as low,
    {{ llm_money('cost_to_date + cost_to_come + margin') }} as high
from tied
