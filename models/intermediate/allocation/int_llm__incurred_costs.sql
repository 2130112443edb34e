-- depends_on: {{ ref('int_llm__gate') }}
with incurred as (
    select
        call_date as cost_date,
        team,
        biz_line,
        feature,
        is_shared,
        provider,
        model,
        'calls' as cost_source,
        cost,
        calls,
        input_tokens + output_tokens as tokens
    from {{ ref('int_llm__usage_daily') }}
    union all
    select
        cost_date,
        team,
        team as biz_line,
        feature,
        is_shared,
        provider,
        null as model,
        'costs' as cost_source,
        cost,
        0 as calls,
        0 as tokens
    from {{ ref('int_llm__other_costs') }}
),

summed as (
    select
        cost_date,
        team,
        biz_line,
        feature,
        is_shared,
        provider,
        model,
        cost_source,
        {{ llm_sum('cost') }} as cost,
        cast(sum(calls) as bigint) as calls,
        cast(sum(tokens) as bigint) as tokens
    from incurred
    group by cost_date, team, biz_line, feature, is_shared, provider, model, cost_source
)

select
    summed.cost_date,
    summed.team,
    summed.biz_line,
    summed.feature,
    summed.provider,
    summed.model,
    summed.cost_source,
    case
        when summed.team is not null then 'direct'
        when summed.is_shared then 'shared'
        else 'untagged'
    end as allocation,
    sharing.driver,
    sharing.period,
    case sharing.period
        when 'day' then summed.cost_date
        when 'month' then {{ llm_start_of('month', 'summed.cost_date') }}
    end as period_start,
    sharing.valid_from as rule_from,
    summed.cost,
    summed.calls,
    summed.tokens
from summed
left join {{ ref('int_llm__sharing_periods') }} as sharing
    on summed.is_shared and summed.feature = sharing.feature and {{ llm_is_valid('sharing', 'summed.cost_date') }}
