with teams as (
    select distinct
        feature,
        rule_from,
        period_start,
        team,
        team_usage,
        total_team_usage
    from {{ ref('int_llm__share_weights') }}
),

offered as (
    select
        pooled.cost_date,
        pooled.feature,
        pooled.provider,
        pooled.model,
        pooled.cost_source,
        pooled.driver,
        pooled.period,
        pooled.period_start,
        pooled.rule_from,
        pooled.cost as shared_cost,
        teams.team,
        teams.team_usage,
        teams.total_team_usage
    from {{ ref('int_llm__incurred_costs') }} as pooled
    left join teams
        on pooled.feature = teams.feature
        and pooled.rule_from = teams.rule_from
        and pooled.period_start = teams.period_start
    where pooled.allocation = 'shared'
),

by_team as (
    select
        *,
        -- With nobody to take it, the cost stays whole on a row with no team.
        coalesce({{ llm_split(
            'shared_cost', 'team_usage', 'total_team_usage',
            'cost_date, feature, provider, model, cost_source', llm_by_bytes('team')
        ) }}, shared_cost) as team_cost
    from offered
),

offered_to_lines as (
    select
        by_team.*,
        weights.biz_line,
        weights.line_usage,
        weights.total_line_usage
    from by_team
    left join {{ ref('int_llm__share_weights') }} as weights
        on by_team.feature = weights.feature
        and by_team.rule_from = weights.rule_from
        and by_team.period_start = weights.period_start
        and by_team.team = weights.team
)

select
    cost_date,
    feature,
    provider,
    model,
    cost_source,
    driver,
    period,
    period_start,
    rule_from,
    team,
    biz_line,
    team_usage,
    total_team_usage,
    coalesce({{ llm_split(
        'team_cost', 'line_usage', 'total_line_usage',
        'cost_date, feature, provider, model, cost_source, team', llm_by_bytes('biz_line')
    ) }}, team_cost) as cost
from offered_to_lines
