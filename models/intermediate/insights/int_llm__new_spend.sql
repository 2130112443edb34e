-- A line is held against its business line or, if that is new too, against the whole ledger.
with days as (
    select
        call_date,
        {{ llm_day_number('call_date') }} as day_number,
        biz_line,
        model,
        cost
    from {{ ref('int_llm__line_days') }}
),

totals as (
    select
        false as is_ledger,
        biz_line,
        day_number,
        {{ llm_steady_sum('cost') }} as cost
    from days
    group by biz_line, day_number
    union all
    select
        true as is_ledger,
        '(all)' as biz_line,
        day_number,
        {{ llm_steady_sum('cost') }} as cost
    from days
    group by day_number
),

usual as (
    select
        *,
        day_number - min(day_number) over (partition by is_ledger, biz_line) as age,
        {{ llm_quantile('cost') }} over (
            partition by is_ledger, biz_line order by day_number rows between 28 preceding and 1 preceding
        ) as usual_cost
    from totals
),

lines as (
    select
        *,
        min(day_number) over (partition by biz_line, model) as first_day_number
    from days
),

-- The usual day is that before the line began, and takes a week to know.
judged as (
    select
        lines.call_date,
        lines.biz_line,
        lines.model,
        lines.cost,
        coalesce(own.usual_cost, ledger.usual_cost) as usual_cost,
        ledger.usual_cost as usual_ledger_cost,
        case when own.usual_cost is null then lines.cost else whole_day.cost - own.usual_cost end as growth
    from lines
    inner join usual as ledger on ledger.is_ledger and lines.first_day_number = ledger.day_number and ledger.age >= 7
    left join usual as own
        on not own.is_ledger and lines.biz_line = own.biz_line
        and lines.first_day_number = own.day_number and own.age >= 7
    inner join totals as whole_day
        on not whole_day.is_ledger and lines.biz_line = whole_day.biz_line and lines.day_number = whole_day.day_number
    where lines.day_number - lines.first_day_number < 14
),

large as (
    select
        *,
        min(call_date) over (partition by biz_line, model) as first_date
    from judged
    where
        cost >= usual_cost / 2
        and cost >= {{ llm_number_setting('llm_alert_min_cost') }}
        and cost >= {{ llm_share_setting('llm_alert_min_share') }} * usual_ledger_cost
)

select
    call_date,
    biz_line,
    model,
    cost,
    usual_cost,
    greatest(least(cost, growth), 0) as extra_cost
from large
-- A line that only takes the place of another, as on a switch of model, is told once.
where call_date = first_date or growth >= usual_cost / 4
