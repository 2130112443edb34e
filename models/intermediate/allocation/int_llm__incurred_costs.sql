-- depends_on: {{ ref('int_llm__gate') }}
with incurred as (
    select
        call_date as cost_date,
        team,
        biz_line,
        feature,
        provider,
        model,
        'calls' as cost_source,
        cost,
        calls,
        input_tokens + output_tokens as tokens
    from {{ ref('int_llm__usage_daily') }}
    union all
    select
        costs.cost_date,
        coalesce(costs.team, owners.team) as team,
        coalesce(costs.team, owners.team) as biz_line,
        costs.feature,
        costs.provider,
        null as model,
        'costs' as cost_source,
        costs.cost,
        0 as calls,
        0 as tokens
    from {{ ref('int_llm__other_costs') }} as costs
    left join {{ ref('stg_llm__owners') }} as owners
        on owners.match_on = 'feature'
        and costs.feature = owners.value
        and {{ llm_is_valid('owners', 'costs.cost_date') }}
)

select
    incurred.cost_date,
    incurred.team,
    incurred.biz_line,
    incurred.feature,
    incurred.provider,
    incurred.model,
    incurred.cost_source,
    case
        when incurred.team is not null then 'direct'
        when sharing.feature is not null then 'shared'
        else 'untagged'
    end as allocation,
    sharing.driver,
    sharing.period,
    case sharing.period
        when 'day' then incurred.cost_date
        when 'month' then {{ llm_start_of('month', 'incurred.cost_date') }}
    end as period_start,
    sharing.valid_from as rule_from,
    {{ llm_sum('incurred.cost') }} as cost,
    {{ llm_count('incurred.calls') }} as calls,
    {{ llm_count('incurred.tokens') }} as tokens
from incurred
left join {{ ref('int_llm__sharing_periods') }} as sharing
    on case when incurred.team is null then incurred.feature end = sharing.feature
    and {{ llm_is_valid('sharing', 'incurred.cost_date') }}
group by all
