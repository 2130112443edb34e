with by_team as (
    select
        period,
        period_start,
        feature,
        driver,
        rule_from,
        team,
        team_usage,
        total_team_usage,
        {{ llm_sum('cost') }} as cost
    from {{ ref('int_llm__shares') }}
    group by period, period_start, feature, driver, rule_from, team, team_usage, total_team_usage
)

select
    period,
    period_start,
    feature,
    driver,
    greatest(rule_from, period_start) as rule_from,
    {{ llm_money('sum(cost) over (partition by feature, rule_from, period_start)') }} as pool_cost,
    coalesce(team, '(shared)') as team,
    {{ llm_decimal('coalesce(team_usage, 0)', 30, 12) }} as team_usage,
    {{ llm_decimal('coalesce(total_team_usage, 0)', 30, 12) }} as total_usage,
    cost
from by_team
