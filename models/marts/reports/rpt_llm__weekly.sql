with costs as (
    select
        {{ llm_start_of('week', 'cost_date') }} as week_start,
        {{ llm_sum('cost') }} as cost,
        {{ llm_sum('cost', where="allocation = 'untagged'") }} as untagged_cost,
        cast(sum(calls) as bigint) as calls
    from {{ ref('fct_llm__costs') }}
    group by {{ llm_start_of('week', 'cost_date') }}
),

tokens as (
    select
        {{ llm_start_of('week', 'call_date') }} as week_start,
        {{ llm_sum('input_cost') }} as input_cost,
        {{ llm_sum('output_cost') }} as output_cost,
        {{ llm_sum('cache_read_cost + response_hit_cost') }} as cache_read_cost,
        {{ llm_sum('cache_write_cost + response_write_cost') }} as cache_write_cost,
        {{ llm_ratio('sum(cached_tokens)', 'sum(input_tokens)') }} as prompt_hit_rate
    from {{ ref('int_llm__usage_daily') }}
    group by {{ llm_start_of('week', 'call_date') }}
),

users as (
    select
        week_start,
        count(distinct user_id) as active_users
    from {{ ref('int_llm__usage_by_user') }}
    group by week_start
),

-- A bill for a whole month says nothing about one week of it.
billed as (
    select
        {{ llm_start_of('week', 'bill_date') }} as week_start,
        {{ llm_sum('billed_cost') }} as billed_cost,
        {{ llm_sum('variance') }} as variance
    from {{ ref('rpt_llm__reconciliation_daily') }}
    where period = 'day'
    group by {{ llm_start_of('week', 'bill_date') }}
),

weeks as (
    select
        costs.*,
        {{ llm_ratio('coalesce(tokens.input_cost, 0)', 'costs.cost') }} as input_cost_share,
        {{ llm_ratio('coalesce(tokens.output_cost, 0)', 'costs.cost') }} as output_cost_share,
        {{ llm_ratio('coalesce(tokens.cache_read_cost, 0)', 'costs.cost') }} as cache_read_cost_share,
        {{ llm_ratio('coalesce(tokens.cache_write_cost, 0)', 'costs.cost') }} as cache_write_cost_share,
        (
            costs.cost
            - coalesce(tokens.input_cost + tokens.output_cost + tokens.cache_read_cost + tokens.cache_write_cost, 0)
        ) / nullif({{ llm_double('costs.cost') }}, 0) as other_cost_share,
        tokens.prompt_hit_rate,
        coalesce(users.active_users, 0) as active_users,
        {{ llm_ratio('costs.cost', 'users.active_users') }} as unrounded_cost_per_user,
        coalesce(activity.successful_sessions, 0) as successful_sessions,
        coalesce(activity.operations, 0) as operations,
        billed.billed_cost,
        billed.variance
    from costs
    left join tokens on costs.week_start = tokens.week_start
    left join users on costs.week_start = users.week_start
    left join {{ ref('int_llm__activity_weekly') }} as activity on costs.week_start = activity.week_start
    left join billed on costs.week_start = billed.week_start
)

select
    weeks.week_start,
    weeks.cost,
    previous.cost as previous_cost,
    {{ llm_change('weeks.cost', 'previous.cost') }} as cost_change,
    weeks.calls,
    {{ llm_change('weeks.calls', 'previous.calls') }} as calls_change,
    weeks.input_cost_share,
    weeks.output_cost_share,
    weeks.cache_read_cost_share,
    weeks.cache_write_cost_share,
    weeks.other_cost_share,
    -- A share has moved by 5 points or more, to nine places.
    coalesce(
        abs(weeks.input_cost_share - previous.input_cost_share) >= 0.0499999995
        or abs(weeks.output_cost_share - previous.output_cost_share) >= 0.0499999995
        or abs(weeks.cache_read_cost_share - previous.cache_read_cost_share) >= 0.0499999995
        or abs(weeks.cache_write_cost_share - previous.cache_write_cost_share) >= 0.0499999995
        or abs(weeks.other_cost_share - previous.other_cost_share) >= 0.0499999995,
        false
    ) as structure_shifted,
    {{ llm_ratio('weeks.untagged_cost', 'weeks.cost') }} as untagged_share,
    weeks.prompt_hit_rate,
    previous.prompt_hit_rate as previous_prompt_hit_rate,
    weeks.active_users,
    {{ llm_rounded('weeks.unrounded_cost_per_user') }} as cost_per_active_user,
    {{ llm_change('weeks.unrounded_cost_per_user', 'previous.unrounded_cost_per_user') }}
        as cost_per_active_user_change,
    weeks.successful_sessions,
    {{ llm_per('weeks.cost', 'weeks.successful_sessions') }} as cost_per_successful_session,
    weeks.operations,
    {{ llm_per('weeks.cost', 'weeks.operations') }} as cost_per_operation,
    weeks.billed_cost,
    weeks.variance,
    {{ llm_ratio('weeks.variance', 'weeks.billed_cost') }} as variance_rate,
    weeks.week_start + 6 <= gate.today as is_complete
from weeks
cross join {{ ref('int_llm__gate') }} as gate
left join weeks as previous on weeks.week_start - 7 = previous.week_start
