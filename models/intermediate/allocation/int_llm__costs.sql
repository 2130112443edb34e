with lines as (
    -- Shared cost leaves its line, and its calls stay behind.
    select
        cost_date,
        team,
        biz_line,
        feature,
        provider,
        model,
        cost_source,
        allocation,
        driver,
        cost as direct_cost,
        case when allocation = 'shared' then 0 else cost end as cost,
        calls,
        tokens
    from {{ ref('int_llm__incurred_costs') }}
    union all
    select
        cost_date,
        team,
        biz_line,
        feature,
        provider,
        model,
        cost_source,
        'shared' as allocation,
        driver,
        0 as direct_cost,
        cost,
        0 as calls,
        0 as tokens
    from {{ ref('int_llm__shares') }}
),

named as (
    select
        cost_date,
        coalesce(team, case when allocation = 'shared' then '(shared)' else '(unknown)' end) as team,
        coalesce(biz_line, case when allocation = 'shared' then '(shared)' else '(unknown)' end) as biz_line,
        coalesce(feature, '(unknown)') as feature,
        coalesce(provider, '(unknown)') as provider,
        coalesce(model, '(unknown)') as model,
        cost_source,
        allocation,
        driver,
        direct_cost,
        cost,
        calls,
        tokens
    from lines
)

select
    cost_date,
    team,
    biz_line,
    feature,
    provider,
    model,
    cost_source,
    allocation,
    driver,
    {{ llm_sum('direct_cost') }} as direct_cost,
    {{ llm_sum('cost') }} as cost,
    cast(sum(calls) as bigint) as calls,
    cast(sum(tokens) as bigint) as tokens
from named
group by cost_date, team, biz_line, feature, provider, model, cost_source, allocation, driver
