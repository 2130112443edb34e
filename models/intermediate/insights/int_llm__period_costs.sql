{% set periods = ['week', 'month'] %}

with lines as (
    select
        *,
        {% for period in periods %}
            {{ llm_start_of(period, 'cost_date') }} as {{ period }}_start{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('int_llm__costs') }}
),

named as (
    {% for dimension in ['team', 'biz_line', 'feature', 'model', 'provider'] %}
        select
            week_start,
            month_start,
            '{{ dimension }}' as dimension,
            {{ dimension }} as name,
            direct_cost,
            cost,
            calls
        from lines
        union all
    {% endfor %}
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
    union all
    select
        week_start,
        month_start,
        'user' as dimension,
        case when allocation = 'shared' then '(shared)' else '(unknown)' end as name,
        cost as direct_cost,
        cost,
        calls
    from lines
    where cost_source = 'costs'
),

summed as (
    {% for period in periods %}
        {{ 'union all' if not loop.first }}
        select
            '{{ period }}' as period,
            {{ period }}_start as period_start,
            dimension,
            name,
            {{ llm_sum('direct_cost') }} as direct_cost,
            {{ llm_sum('cost') }} as cost,
            -- Making a double of money is slow, so it is done once for all the ratios.
            cast({{ llm_sum('cost') }} as double) as rough_cost,
            {{ llm_count('calls') }} as calls
        from named
        -- The rest of the period, and the whole of the one before it.
        where {{ llm_is_due(period ~ '_start', days_before=13 if period == 'week' else 61) }}
        group by all
    {% endfor %}
),

totals as (
    {% for period in periods %}
        {{ 'union all' if not loop.first }}
        select
            '{{ period }}' as period,
            {{ period }}_start as period_start,
            {{ llm_previous_start("'" ~ period ~ "'", period ~ '_start') }} as previous_start,
            cast({{ llm_sum('cost') }} as double) as rough_cost
        from lines
        group by {{ period }}_start
    {% endfor %}
)

select
    summed.period,
    summed.period_start,
    summed.dimension,
    summed.name,
    summed.direct_cost,
    summed.cost,
    {{ llm_ratio('summed.rough_cost', 'totals.rough_cost') }} as share,
    summed.calls,
    {{ llm_per('summed.rough_cost', 'summed.calls') }} as cost_per_call,
    previous.cost as previous_cost,
    {{ llm_ratio('summed.cost - previous.cost', 'abs(previous.rough_cost)') }} as cost_change,
    cast(rank() over (
        partition by summed.period, summed.period_start, summed.dimension order by summed.cost desc
    ) as bigint) as cost_rank
from summed
inner join totals on summed.period = totals.period and summed.period_start = totals.period_start
left join summed as previous
    on summed.period = previous.period
    and totals.previous_start = previous.period_start
    and summed.dimension = previous.dimension
    and summed.name = previous.name
