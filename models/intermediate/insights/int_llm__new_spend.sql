with lines as (
    select
        call_date,
        biz_line,
        model,
        cost,
        min(call_date) over (partition by biz_line, model) as line_start,
        sum({{ llm_decimal('cost', 38, 18) }}) over (partition by biz_line, call_date) as biz_line_cost
    from {{ ref('int_llm__line_days') }}
),

biz_line_days as (
    select
        biz_line,
        call_date,
        max(usual_ledger_cost) as usual_ledger_cost,
        {{ llm_gather(llm_steady_sum('cost')) }} over (
            partition by biz_line order by call_date rows between 28 preceding and 1 preceding
        ) as past_costs,
        min(call_date) over (partition by biz_line) as biz_line_start,
        min(call_date) over () as ledger_start
    from {{ ref('int_llm__line_days') }}
    group by biz_line, call_date
),

-- The usual day is that before the line began, and takes a week to know.
young as (
    select
        lines.call_date,
        lines.biz_line,
        lines.model,
        lines.cost,
        {{ llm_double('lines.biz_line_cost') }} as biz_line_cost,
        first_day.usual_ledger_cost,
        case
            when lines.line_start >= first_day.biz_line_start + 7 then {{ llm_quantile_of('first_day.past_costs') }}
        end as usual_biz_line_cost
    from lines
    inner join biz_line_days as first_day
        on lines.biz_line = first_day.biz_line and lines.line_start = first_day.call_date
    where lines.call_date < lines.line_start + 14 and lines.line_start >= first_day.ledger_start + 7
),

-- A line is held against its business line or, if that is new too, against the whole ledger.
judged as (
    select
        *,
        coalesce(usual_biz_line_cost, usual_ledger_cost) as usual_cost,
        coalesce(biz_line_cost - usual_biz_line_cost, cost) as growth
    from young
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
