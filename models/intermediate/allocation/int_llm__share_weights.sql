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

direct_usage as (
    {% for period, start in [('day', 'cost_date'), ('month', llm_start_of('month', 'cost_date'))] %}
        {{ 'union all' if not loop.first }}
        select
            '{{ period }}' as period,
            {{ start }} as period_start,
            team,
            biz_line,
            sum(calls) as calls,
            sum(tokens) as tokens,
            {{ llm_sum('cost') }} as cost
        from {{ ref('int_llm__incurred_costs') }}
        where allocation = 'direct'
        group by all
    {% endfor %}
),

line_usage as (
    select
        pools.*,
        direct_usage.team,
        direct_usage.biz_line,
        cast(case pools.driver
            when 'calls' then direct_usage.calls
            when 'tokens' then direct_usage.tokens
            else cast(direct_usage.cost as decimal(28, 12))
        end as decimal(30, 12)) as line_usage
    from pools
    inner join direct_usage on pools.period = direct_usage.period and pools.period_start = direct_usage.period_start
),

team_usage as (
    select
        feature,
        rule_from,
        period_start,
        team,
        cast(case when driver = 'even' then 1 else sum(line_usage) end as decimal(30, 12)) as team_usage
    from line_usage
    where driver <> 'fixed'
    group by feature, rule_from, period_start, driver, team
    union all
    select
        pools.feature,
        pools.rule_from,
        pools.period_start,
        rules.team,
        cast(rules.weight as decimal(30, 12)) as team_usage
    from pools
    inner join {{ ref('stg_llm__shared_cost_rules') }} as rules
        on pools.feature = rules.feature and {{ llm_is_valid('rules', 'pools.rule_from') }}
    where pools.driver = 'fixed'
),

takers as (
    select
        *,
        cast(sum(team_usage) over (partition by feature, rule_from, period_start) as decimal(30, 12))
            as total_team_usage
    from team_usage
    where team_usage > 0
)

-- Within a team, the share follows its business lines' own usage. With none, the team is the line.
select
    takers.*,
    coalesce(line_usage.biz_line, takers.team) as biz_line,
    coalesce(line_usage.line_usage, 1) as line_usage,
    sum(coalesce(line_usage.line_usage, 1)) over (
        partition by takers.feature, takers.rule_from, takers.period_start, takers.team
    ) as total_line_usage
from takers
left join line_usage
    on takers.feature = line_usage.feature
    and takers.rule_from = line_usage.rule_from
    and takers.period_start = line_usage.period_start
    and takers.team = line_usage.team
    and line_usage.line_usage > 0
