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
        {{ llm_money("case when allocation = 'shared' then 0 else cost end") }} as cost,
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
        {{ llm_money(0) }} as direct_cost,
        cost,
        0 as calls,
        0 as tokens
    from {{ ref('int_llm__shares') }}
)

select
    cost_date,
    {% for owner in ['team', 'biz_line'] %}
        coalesce({{ owner }}, case when allocation = 'shared' then '(shared)' else '(unknown)' end) as {{ owner }},
    {% endfor %}
    coalesce(feature, '(unknown)') as feature,
    coalesce(provider, '(unknown)') as provider,
    coalesce(model, '(unknown)') as model,
    cost_source,
    allocation,
    driver,
    {{ llm_sum('direct_cost') }} as direct_cost,
    {{ llm_sum('cost') }} as cost,
    {{ llm_count('calls') }} as calls,
    {{ llm_count('tokens') }} as tokens
from lines
group by all
