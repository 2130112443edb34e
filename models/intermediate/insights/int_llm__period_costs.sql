{{ config(materialized='incremental') }}
{% set since = llm_keep_days('int_llm__cost_digests') %}

with lines as (
    select
        *,
        {{ llm_start_of('week', 'cost_date') }} as week_start,
        {{ llm_start_of('month', 'cost_date') }} as month_start
    from {{ ref('int_llm__costs') }}
),

dimensions as (
    select 'team' as dimension
    union all
    select 'biz_line' as dimension
    union all
    select 'feature' as dimension
    union all
    select 'model' as dimension
    union all
    select 'provider' as dimension
    union all
    select 'user' as dimension
),

named as (
    select
        lines.week_start,
        lines.month_start,
        dimensions.dimension,
        case dimensions.dimension
            when 'team' then lines.team
            when 'biz_line' then lines.biz_line
            when 'feature' then lines.feature
            when 'model' then lines.model
            when 'provider' then lines.provider
            when 'user' then case when lines.allocation = 'shared' then '(shared)' else '(unknown)' end
        end as name,
        case when dimensions.dimension = 'user' then lines.cost else lines.direct_cost end as direct_cost,
        lines.cost,
        lines.calls
    from lines
    inner join dimensions on dimensions.dimension <> 'user' or lines.cost_source = 'costs'
    union all
    -- Cost is not allocated to users, so shared cost stays shared here.
    select
        week_start,
        month_start,
        'user' as dimension,
        case when is_shared then '(shared)' else coalesce(user_id, '(unknown)') end as name,
        cost as direct_cost,
        cost,
        calls
    from {{ ref('int_llm__usage_by_user') }}
),

-- A stale day needs the rest of its period, and the whole of the one before it.
in_periods as (
    select
        'week' as period,
        week_start as period_start,
        *
    from named
    where week_start >= {{ since }} - 13
    union all
    select
        'month' as period,
        month_start as period_start,
        *
    from named
    where month_start >= {{ since }} - 61
),

summed as (
    select
        period,
        period_start,
        dimension,
        name,
        {{ llm_sum('direct_cost') }} as direct_cost,
        {{ llm_sum('cost') }} as cost,
        -- Making a double of money is slow, so it is done once for all the ratios.
        {{ llm_double(llm_sum('cost')) }} as rough_cost,
        cast(sum(calls) as bigint) as calls
    from in_periods
    group by period, period_start, dimension, name
),

totals as (
    select
        period,
        period_start,
        {{ llm_previous_start('period', 'period_start') }} as previous_start,
        case when period = 'week' then period_start + 6 else {{ llm_month_end('period_start') }} end as last_day,
        {{ llm_double(llm_sum('cost')) }} as rough_cost
    from summed
    where dimension = 'team'
    group by period, period_start
)

select
    summed.period,
    summed.period_start,
    summed.dimension,
    summed.name,
    summed.direct_cost,
    summed.cost,
    summed.rough_cost / nullif(totals.rough_cost, 0) as share,
    summed.calls,
    {{ llm_per('summed.rough_cost', 'summed.calls') }} as cost_per_call,
    previous.cost as previous_cost,
    {{ llm_ratio('summed.cost - previous.cost', 'abs(previous.rough_cost)') }} as cost_change,
    cast(rank() over (
        partition by summed.period, summed.period_start, summed.dimension order by summed.cost desc
    ) as bigint) as cost_rank,
    totals.last_day as kept_day
from summed
inner join totals on summed.period = totals.period and summed.period_start = totals.period_start
left join summed as previous
    on summed.period = previous.period
    and totals.previous_start = previous.period_start
    and summed.dimension = previous.dimension
    and summed.name = previous.name
where totals.last_day >= {{ since }}
