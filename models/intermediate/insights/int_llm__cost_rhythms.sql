{% set item = 'partition by other_days.feature, other_days.provider order by other_days.cost_date' %}

with calendar as (
    select
        first_day,
        today,
        {{ llm_start_of('month', 'today') }} as month_start,
        cast({{ llm_start_of('month', 'today') }} - interval 1 month as date) as previous_start,
        cast({{ llm_start_of('month', 'today') }} - interval 2 month as date) as earlier_start
    from {{ ref('int_llm__gate') }}
),

other_days as (
    select distinct
        costs.feature,
        costs.provider,
        costs.cost_date,
        {{ llm_day_number('calendar.today') }} - {{ llm_day_number('costs.cost_date') }} as age,
        {{ llm_start_of('month', 'costs.cost_date') }} as month_start
    from {{ ref('int_llm__costs') }} as costs
    inner join calendar on costs.cost_date >= calendar.earlier_start
    where costs.cost_source = 'costs' and costs.cost > 0
),

-- An item of costs/ runs like calls if it comes about every week or more often. Otherwise it is lumps.
items as (
    select
        other_days.feature,
        other_days.provider,
        count(*) filter (where other_days.age < 28) >= 3
        and count(distinct floor(other_days.age / 7)) filter (where other_days.age < 28)
        >= least(ceil(max(other_days.age) / 7), 3) as is_running,
        {% for month in ['month', 'previous', 'earlier'] %}
            count(*) filter (where other_days.month_start = calendar.{{ month }}_start) as {{ month }}_lumps
            {{- ',' if not loop.last }}
        {% endfor %}
    from other_days
    cross join calendar
    group by other_days.feature, other_days.provider
),

-- Last month's lumps are due again, less as many as have come. One that was missing the month
-- before, though the ledger goes back that far, was a one-off.
due as (
    select
        other_days.feature,
        other_days.provider,
        other_days.cost_date
    from other_days
    inner join calendar on other_days.month_start = calendar.previous_start
    inner join items on other_days.feature = items.feature and other_days.provider = items.provider
    where not items.is_running and items.previous_lumps <= 3
    qualify
        row_number() over ({{ item }}) > items.month_lumps
        and (
            row_number() over ({{ item }}) <= items.earlier_lumps
            or other_days.cost_date - interval 1 month < calendar.first_day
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
)

{{ llm_costs_by_scope('lines', ['cost_source', 'is_running', 'is_due', 'cost_date']) }}
