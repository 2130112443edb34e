-- A pool is the shared cost of one feature, under one rule, in one day or month.
with pools as (
    select distinct
        feature,
        rule_from,
        driver,
        period,
        period_start
    from {{ ref('int_llm__incurred_costs') }}
    where allocation = 'shared'
),

direct_costs as (
    select
        *,
        {{ llm_start_of('month', 'cost_date') }} as month_start
    from {{ ref('int_llm__incurred_costs') }}
    where allocation = 'direct'
),

direct_usage as (
    select
        'day' as period,
        cost_date as period_start,
        team,
        biz_line,
        sum(calls) as calls,
        sum(tokens) as tokens,
        {{ llm_sum('cost') }} as cost
    from direct_costs
    group by cost_date, team, biz_line
    union all
    select
        'month' as period,
        month_start as period_start,
        team,
        biz_line,
        sum(calls) as calls,
        sum(tokens) as tokens,
        {{ llm_sum('cost') }} as cost
    from direct_costs
    group by month_start, team, biz_line
),

lines as (
    select
        pools.*,
        direct_usage.team,
        direct_usage.biz_line,
        case pools.driver
            when 'calls' then {{ llm_decimal('direct_usage.calls', 30, 12) }}
            when 'tokens' then {{ llm_decimal('direct_usage.tokens', 30, 12) }}
            else {{ llm_decimal('direct_usage.cost', 30, 12) }}
        end as line_usage
    from pools
    inner join direct_usage on pools.period = direct_usage.period and pools.period_start = direct_usage.period_start
),

teams as (
    select
        feature,
        rule_from,
        period_start,
        team,
        case when driver = 'even' then 1 else {{ llm_decimal('sum(line_usage)', 30, 12) }} end as team_usage
    from lines
    where driver <> 'fixed'
    group by feature, rule_from, period_start, driver, team
    union all
    select
        pools.feature,
        pools.rule_from,
        pools.period_start,
        rules.team,
        rules.weight as team_usage
    from pools
    inner join {{ ref('stg_llm__shared_cost_rules') }} as rules
        on pools.feature = rules.feature and {{ llm_is_valid('rules', 'pools.rule_from') }}
    where pools.driver = 'fixed'
),

takers as (
    select
        *,
        {{ llm_decimal('sum(team_usage) over (partition by feature, rule_from, period_start)', 30, 12) }}
            as total_team_usage
    from teams
    where team_usage > 0
)

-- Within a team, the share follows its business lines' own usage. With none, the team is the line.
select
    takers.*,
    coalesce(lines.biz_line, takers.team) as biz_line,
    coalesce(lines.line_usage, 1) as line_usage,
    sum(coalesce(lines.line_usage, 1)) over (
        partition by takers.feature, takers.rule_from, takers.period_start, takers.team
    ) as total_line_usage
from takers
left join lines
    on takers.feature = lines.feature
    and takers.rule_from = lines.rule_from
    and takers.period_start = lines.period_start
    and takers.team = lines.team
    and lines.line_usage > 0
