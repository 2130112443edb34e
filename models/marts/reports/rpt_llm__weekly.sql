{% set parts = ['input', 'output', 'cache_read', 'cache_write', 'other'] %}

with costs as (
    select
        {{ llm_start_of('week', 'cost_date') }} as week_start,
        {{ llm_sum('cost') }} as cost,
        {{ llm_sum('cost', where="allocation = 'untagged'") }} as untagged_cost,
        {{ llm_count('calls') }} as calls
    from {{ ref('fct_llm__costs') }}
    group by all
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
    group by all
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
    group by all
),

weeks as (
    select
        costs.*,
        {% for part in parts[:-1] %}
            {{ llm_ratio('coalesce(tokens.' ~ part ~ '_cost, 0)', 'costs.cost') }} as {{ part }}_cost_share,
        {% endfor %}
        {{ llm_ratio(
            'costs.cost - coalesce(tokens.' ~ parts[:-1] | join('_cost + tokens.') ~ '_cost, 0)', 'costs.cost'
        ) }} as other_cost_share,
        tokens.prompt_hit_rate,
        coalesce(users.active_users, 0) as active_users,
        {{ llm_per('costs.cost', 'users.active_users') }} as cost_per_active_user,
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
    {% for part in parts %}
        weeks.{{ part }}_cost_share,
    {% endfor %}
    coalesce(round(greatest(
        {% for part in parts %}
            abs(weeks.{{ part }}_cost_share - previous.{{ part }}_cost_share){{ ',' if not loop.last }}
        {% endfor %}
    ), 9) >= 0.05, false) as structure_shifted,
    {{ llm_ratio('weeks.untagged_cost', 'weeks.cost') }} as untagged_share,
    weeks.prompt_hit_rate,
    previous.prompt_hit_rate as previous_prompt_hit_rate,
    weeks.active_users,
    weeks.cost_per_active_user,
    {{ llm_change(
        '(' ~ llm_ratio('weeks.cost', 'weeks.active_users') ~ ')',
        '(' ~ llm_ratio('previous.cost', 'previous.active_users') ~ ')',
    ) }} as cost_per_active_user_change,
    weeks.successful_sessions,
    {{ llm_per('weeks.cost', 'weeks.successful_sessions') }} as cost_per_successful_session,
    weeks.operations,
    {{ llm_per('weeks.cost', 'weeks.operations') }} as cost_per_operation,
    weeks.billed_cost,
    weeks.variance,
    {{ llm_ratio('weeks.variance', 'weeks.billed_cost') }} as variance_rate,
    weeks.week_start + 6 <= run.today as is_complete
from weeks
cross join {{ ref('int_llm__gate') }} as run
left join weeks as previous on weeks.week_start - 7 = previous.week_start
