{% set series = 'scope, name, cost_source' %}

with calendar as (
    select
        today,
        {{ llm_start_of('month', 'today') }} as month_start,
        cast({{ llm_start_of('month', 'today') }} - interval 1 month as date) as previous_start,
        last_day(today) as month_end
    from {{ ref('int_llm__gate') }}
),

daily as (
    select * from {{ ref('int_llm__cost_rhythms') }}
),

running as (
    select
        {{ series }},
        cost_date,
        cast({{ llm_sum('cost') }} as double) as cost
    from daily
    where is_running
    group by all
),

-- Calls and costs/ may be exported up to different days. A source's last day may be unfinished.
spans as (
    select
        {{ series }},
        min(cost_date) as first_day,
        max(max(cost_date)) over (partition by cost_source) as last_day
    from running
    group by {{ series }}
),

-- Up to four weeks before that day, quiet days included. A series that starts on it has only it.
history as (
    select
        spans.scope,
        spans.name,
        spans.cost_source,
        spans.last_day,
        ages.id as age,
        {{ llm_day_number('spans.last_day - ages.id') }} % 7 as weekday,
        coalesce(running.cost, 0) as cost
    from spans
    inner join {{ llm_numbers(29) }} as ages
        on spans.last_day - ages.id >= spans.first_day and (ages.id > 0 or spans.first_day = spans.last_day)
    left join running
        on spans.scope = running.scope
        and spans.name = running.name
        and spans.cost_source = running.cost_source
        and spans.last_day - ages.id = running.cost_date
),

ranked as (
    select
        *,
        count(*) over (partition by {{ series }}) as days,
        nth_value(cost, 2) over (
            partition by {{ series }} order by cost desc rows between unbounded preceding and unbounded following
        ) as second_cost
    from history
),

-- One day far above all others is an incident, and is not expected again.
calmed as (
    select
        {{ series }},
        last_day,
        age,
        weekday,
        days,
        case when days >= 14 and cost > 1.5 * second_cost then second_cost else cost end as cost
    from ranked
),

weeks as (
    select
        {{ series }},
        last_day,
        days,
        {% for week in range(4) %}
            case when days >= {{ 7 * week + 7 }}
                then {{ llm_steady_sum('cost', where='age between %d and %d' % (7 * week + 1, 7 * week + 7)) }}
            end as week_{{ week + 1 }}{{ ',' if not loop.last }}
        {% endfor %}
    from calmed
    group by {{ series }}, last_day, days
),

-- The trend is the smallest of the weekly steps, if they all go one way. So one jump is no trend.
{% set steps = 'week_1 - week_2, week_2 - week_3, week_3 - week_4' %}
trends as (
    select
        *,
        case
            when week_3 is null then 0
            when least({{ steps }}) > 0 then least({{ steps }})
            when greatest({{ steps }}) < 0 then greatest({{ steps }})
            else 0
        end as weekly_step
    from weeks
),

-- A weekday that has not been seen yet is like the other working days, or the other weekend day.
weekdays as (
    select
        calmed.scope,
        calmed.name,
        calmed.cost_source,
        weekdays.id as weekday,
        coalesce(
            {% for is_alike in ['calmed.weekday = weekdays.id', '(calmed.weekday > 4) = (weekdays.id > 4)', 'true'] %}
                {{ llm_steady_sum('calmed.cost', where=is_alike) }} / nullif(count(*) filter (where {{ is_alike }}), 0)
                {{- ',' if not loop.last }}
            {% endfor %}
        ) as usual_cost
    from calmed
    cross join {{ llm_numbers(7) }} as weekdays
    group by all
),

patterns as (
    select
        {{ series }},
        {{ llm_steady_sum('usual_cost') }} as usual_week
    from weekdays
    group by all
),

levels as (
    select
        trends.*,
        patterns.usual_week,
        case
            when trends.week_1 is null then patterns.usual_week
            -- Two weeks are steadier than one, unless the level has just moved.
            when abs(trends.week_1 - trends.week_2 - trends.weekly_step) < 0.15 * trends.week_1
                then (trends.week_1 + trends.week_2 + trends.weekly_step) / 2
            else trends.week_1
        end as weekly_cost
    from trends
    inner join patterns using ({{ series }})
),

noise as (
    select
        {{ series }},
        -- The mean deviation, as a standard deviation. Fitting the weekdays uses up a few days.
        1.25 * {{ llm_steady_sum('abs(history.cost - weekdays.usual_cost)') }} / greatest(count(*) - 4, 1)
            as daily_noise
    from history
    inner join weekdays using ({{ series }}, weekday)
    group by all
),

ahead as (
    select
        levels.scope,
        levels.name,
        levels.cost_source,
        levels.days,
        -- The level stands in the middle of the last week, four days before the last day.
        greatest(
            greatest(levels.weekly_cost + levels.weekly_step * (steps.id + 4) / 7, 0)
            * coalesce(weekdays.usual_cost / nullif(levels.usual_week, 0), 0) - coalesce(running.cost, 0),
            0
        ) as cost
    from levels
    cross join calendar
    inner join {{ llm_numbers(45) }} as steps
        on levels.last_day + steps.id between calendar.month_start and calendar.month_end
    inner join weekdays
        on levels.scope = weekdays.scope
        and levels.name = weekdays.name
        and levels.cost_source = weekdays.cost_source
        and {{ llm_day_number('levels.last_day + steps.id') }} % 7 = weekdays.weekday
    left join running
        on levels.scope = running.scope
        and levels.name = running.name
        and levels.cost_source = running.cost_source
        and levels.last_day + steps.id = running.cost_date
    -- A source that has been silent for two weeks, and all this month, has stopped.
    where levels.last_day > calendar.today - 14 or levels.last_day >= calendar.month_start
),

parts as (
    select
        scope,
        name,
        {{ llm_money(0) }} as cost_to_date,
        {{ llm_rounded(llm_steady_sum('ahead.cost')) }} as cost_to_come,
        -- The days' own noise, the error that it leaves in the level, and the level's drift.
        sqrt(
            power(noise.daily_noise, 2) * count(*) * (1 + count(*) / 10)
            + power({{ llm_steady_sum('ahead.cost') }} * (0.05 + 0.5 / ahead.days), 2)
        ) * 1.5 as margin
    from ahead
    inner join noise using ({{ series }})
    group by {{ series }}, ahead.days, noise.daily_noise
    union all
    select
        daily.scope,
        daily.name,
        {{ llm_sum('daily.cost', where='daily.cost_date >= calendar.month_start') }} as cost_to_date,
        {% set due = llm_sum('daily.cost', where='daily.is_due') %}
        {{ due }} as cost_to_come,
        cast({{ due }} as double) * 0.1 as margin
    from daily
    inner join calendar on daily.cost_date >= calendar.previous_start
    group by daily.scope, daily.name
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
    group by all
),

-- The total is the sum of the teams, so that the table adds up. Its margin is its own.
tied as (
    select
        month_start,
        scope,
        name,
        cost_to_date,
        {{ llm_money("case
            when scope = 'total' then sum(case when scope = 'team' then cost_to_come else 0 end) over ()
            else cost_to_come
        end") }} as cost_to_come,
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
