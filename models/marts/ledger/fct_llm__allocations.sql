with by_team as (
    select
        period,
        period_start,
        feature,
        driver,
        rule_from,
        coalesce(team, '(shared)') as team,
        coalesce(team_usage, 0) as team_usage,
        coalesce(total_team_usage, 0) as total_usage,
        {{ llm_sum('cost') }} as cost
    from {{ ref('int_llm__shares') }}
    group by all
)

select
    period,
    period_start,
    feature,
    driver,
    greatest(rule_from, period_start) as rule_from,
    {{ llm_money('sum(cost) over (partition by feature, rule_from, period_start)') }} as pool_cost,
    team,
    cast(team_usage as decimal(30, 12)) as team_usage,
    cast(total_usage as decimal(30, 12)) as total_usage,
    cost
from by_team
