with calendar as (
    select
        first_day,
        today,
        {{ llm_start_of('month', 'today') }} as month_start,
        {{ llm_add_months(llm_start_of('month', 'today'), -1) }} as previous_start,
        {{ llm_add_months(llm_start_of('month', 'today'), -2) }} as earlier_start
    from {{ ref('int_llm__gate') }}
),

-- An item is a feature and provider in costs/. These are its days in the last three months.
item_days as (
    select distinct
        costs.feature,
        costs.provider,
        costs.cost_date,
        {{ llm_day_number('calendar.today') }} - {{ llm_day_number('costs.cost_date') }} as age,
        case
            when costs.cost_date < calendar.previous_start then 2
            when costs.cost_date < calendar.month_start then 1
            when costs.cost_date <= {{ llm_month_end('calendar.today') }} then 0
        end as months_ago
    from {{ ref('int_llm__costs') }} as costs
    inner join calendar on costs.cost_date >= calendar.earlier_start
    where costs.cost_source = 'costs' and costs.cost > 0
),

-- An item runs like calls if it comes about every week or more often. Otherwise it is lumps.
items as (
    select
        feature,
        provider,
        count(case when age < 28 then 1 end) >= 3
        and count(distinct case when age < 28 then floor(age / 7.0) end) >= least(ceil(max(age) / 7.0), 3)
            as is_running,
        count(case when months_ago = 0 then 1 end) as month_lumps,
        count(case when months_ago = 1 then 1 end) as previous_lumps,
        count(case when months_ago = 2 then 1 end) as earlier_lumps
    from item_days
    group by feature, provider
),

previous_days as (
    select
        feature,
        provider,
        cost_date,
        row_number() over (partition by feature, provider order by cost_date) as nth
    from item_days
    where months_ago = 1
),

-- Last month's lumps are due again, less as many as have come. One that was missing the month
-- before, though the ledger goes back that far, was a one-off.
due as (
    select previous_days.*
    from previous_days
    inner join items on previous_days.feature = items.feature and previous_days.provider = items.provider
    cross join calendar
    where
        not items.is_running
        and items.previous_lumps <= 3
        and previous_days.nth > items.month_lumps
        and (
            previous_days.nth <= items.earlier_lumps
            or {{ llm_add_months('previous_days.cost_date', -1) }} < calendar.first_day
        )
),

lines as (
    select
        costs.*,
        costs.cost_source = 'calls' or coalesce(items.is_running, false) as is_running,
        costs.cost_source = 'costs' and costs.cost > 0 and due.cost_date is not null as is_due
    from {{ ref('int_llm__costs') }} as costs
    left join items on costs.feature = items.feature and costs.provider = items.provider
    left join due on costs.feature = due.feature and costs.provider = due.provider and costs.cost_date = due.cost_date
),

-- What a forecast is made for, and a budget can be set on.
-- noqa: disable=layout.select_targets
scoped as (
    select 'total' as scope, '(all)' as name, cost_source, is_running, is_due, cost_date, cost from lines
    union all
    select 'team' as scope, team as name, cost_source, is_running, is_due, cost_date, cost from lines
    union all
    select 'biz_line' as scope, biz_line as name, cost_source, is_running, is_due, cost_date, cost from lines
    union all
    select 'feature' as scope, feature as name, cost_source, is_running, is_due, cost_date, cost from lines
    union all
    select 'model' as scope, model as name, cost_source, is_running, is_due, cost_date, cost from lines
)
-- noqa: enable=layout.select_targets

select
    scope,
    name,
    cost_source,
    is_running,
    is_due,
    cost_date,
    {{ llm_sum('cost') }} as cost
from scoped
group by scope, name, cost_source, is_running, is_due, cost_date
