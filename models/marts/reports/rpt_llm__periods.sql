{% set causes = ['volume', 'size', 'mix', 'cache', 'price', 'other'] %}
{% do llm_setting('llm_report_language', 'en|zh', 'en or zh') %}

with month_bills as (
    select
        month_start,
        {{ llm_money('sum(billed_cost)') }} as billed_cost,
        {{ llm_money('sum(variance)') }} as variance,
        {{ llm_sum('uncovered_cost') }} as uncovered_cost,
        case
            when bool_or(status = 'breach') then 'breach'
            when count(billed_cost) = 0 then 'no_bill'
            when bool_or(status = 'pending' or uncovered_cost <> 0) then 'partly_billed'
            when bool_or(status = 'accepted') then 'accepted'
            else 'ok'
        end as bill_status
    from {{ ref('rpt_llm__reconciliation') }}
    group by month_start
),

charged as (
    select
        posting_month as month_start,
        {{ llm_sum('amount') }} as charged_amount,
        min(mode) as mode
    from {{ ref('rpt_llm__chargeback') }}
    group by posting_month
),

{% for month in ['posting_month', 'service_month'] %}
    restated_by_{{ month }} as (
        select
            {{ month }} as month_start,
            {{ llm_sum('amount') }} as amount
        from {{ ref('fct_llm__journal') }}
        where entry_kind = 'restatement'
        group by {{ month }}
    ),
{% endfor %}

excluded as (
    select
        month_start,
        {{ llm_count('calls') }} as excluded_calls
    from {{ ref('rpt_llm__exclusions') }}
    group by month_start
),

months as (
    select month_start from {{ ref('rpt_llm__monthly') }}
    union
    select month_start from month_bills
    union
    select month_start from charged
),

periods as (
    select
        'month' as period,
        months.month_start as period_start,
        last_day(months.month_start) as period_end,
        monthly.cost,
        monthly.untagged_share,
        month_bills.billed_cost,
        month_bills.variance,
        month_bills.uncovered_cost,
        coalesce(month_bills.bill_status, 'no_bill') as bill_status
    from months
    left join {{ ref('rpt_llm__monthly') }} as monthly on months.month_start = monthly.month_start
    left join month_bills on months.month_start = month_bills.month_start
    union all
    select
        'week' as period,
        week_start as period_start,
        week_start + 6 as period_end,
        cost,
        untagged_share,
        billed_cost,
        variance,
        null as uncovered_cost,
        case
            when billed_cost is null then 'no_bill'
            when abs(variance) <= {{ llm_number_setting('llm_reconciliation_floor') }} then 'ok'
            when round(abs(variance_rate), 9) <= {{ llm_number_setting('llm_reconciliation_tolerance') }} then 'ok'
            else 'breach'
        end as bill_status
    from {{ ref('rpt_llm__weekly') }}
),

moves as (
    select
        *,
        {{ llm_money('cost - previous_cost') }} as moved,
        -- Of the effects that point the way the cost moved, the largest.
        case
            when cost > previous_cost
                then greatest({{ causes | join('_effect, ') }}_effect)
            else least({{ causes | join('_effect, ') }}_effect)
        end as main_effect
    from {{ ref('rpt_llm__cost_bridge') }}
),

bridges as (
    select
        {% for cause in causes %}
            {{ llm_sum(cause ~ '_effect') }} as {{ cause }}_effect,
        {% endfor %}
        period,
        period_start
    from moves
    group by all
),

top_moves as (
    select
        period,
        period_start,
        feature,
        moved,
        case main_effect
            {% for cause in causes %}
                when {{ cause }}_effect then '{{ cause }}'
            {% endfor %}
        end as cause
    from moves
    where moved <> 0
    qualify row_number() over (partition by period, period_start order by abs(moved) desc, feature asc) = 1
)

select
    periods.period,
    periods.period_start,
    periods.period_end,
    least(periods.period_end, run.today) as data_through,
    periods.period_end <= run.today as is_complete,
    run.currency,
    run.timezone,
    {{ 'true' if llm_uses_sample() else 'false' }} as is_sample,
    periods.cost,
    previous.cost as previous_cost,
    {{ llm_change('periods.cost', 'previous.cost') }} as cost_change,
    {% for cause in causes %}
        bridges.{{ cause }}_effect,
    {% endfor %}
    top_moves.feature as top_feature,
    top_moves.moved as top_feature_move,
    top_moves.cause as top_feature_cause,
    coalesce(round(periods.untagged_share, 9) > 0.01, false) as is_untagged_high,
    periods.billed_cost,
    periods.variance,
    {{ llm_ratio('periods.variance', 'periods.billed_cost') }} as variance_rate,
    periods.uncovered_cost,
    periods.bill_status,
    excluded.excluded_calls,
    cast(closed.closed_at as date) as closed_on,
    closed.reason as closing_reason,
    charged.charged_amount,
    charged.mode,
    posted.amount as restatements_posted,
    later.amount as restated_later
from periods
cross join {{ ref('int_llm__gate') }} as run
left join periods as previous
    on
        periods.period = previous.period
        and {{ llm_previous_start('periods.period', 'periods.period_start') }} = previous.period_start
left join bridges on periods.period = bridges.period and periods.period_start = bridges.period_start
left join top_moves on periods.period = top_moves.period and periods.period_start = top_moves.period_start
left join excluded on periods.period = 'month' and periods.period_start = excluded.month_start
left join {{ ref('dim_llm__closed_months') }} as closed
    on periods.period = 'month' and periods.period_start = closed.month_start
left join charged on periods.period = 'month' and periods.period_start = charged.month_start
left join restated_by_posting_month as posted on periods.period = 'month' and periods.period_start = posted.month_start
left join restated_by_service_month as later on periods.period = 'month' and periods.period_start = later.month_start
