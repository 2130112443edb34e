{% do llm_setting('llm_report_language', 'en|zh', 'en or zh') %}

with month_bills as (
    select
        month_start,
        {{ llm_money('sum(billed_cost)') }} as billed_cost,
        {{ llm_money('sum(variance)') }} as variance,
        {{ llm_sum('uncovered_cost') }} as uncovered_cost,
        case
            when count(case when status = 'breach' then 1 end) > 0 then 'breach'
            when count(billed_cost) = 0 then 'no_bill'
            when count(case when status = 'pending' or uncovered_cost <> 0 then 1 end) > 0 then 'partly_billed'
            when count(case when status = 'accepted' then 1 end) > 0 then 'accepted'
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

restated_by_posting_month as (
    select
        posting_month as month_start,
        {{ llm_sum('amount') }} as amount
    from {{ ref('fct_llm__journal') }}
    where entry_kind = 'restatement'
    group by posting_month
),

restated_by_service_month as (
    select
        service_month as month_start,
        {{ llm_sum('amount') }} as amount
    from {{ ref('fct_llm__journal') }}
    where entry_kind = 'restatement'
    group by service_month
),

excluded as (
    select
        month_start,
        cast(sum(calls) as bigint) as excluded_calls
    from {{ ref('rpt_llm__exclusions') }}
    group by month_start
),

months as (
    select month_start from {{ ref('rpt_llm__monthly') }}
    union distinct
    select month_start from month_bills
    union distinct
    select month_start from charged
),

periods as (
    select
        'month' as period,
        months.month_start as period_start,
        {{ llm_month_end('months.month_start') }} as period_end,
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
            when abs(variance) <= {{ llm_allowed_variance('billed_cost') }} then 'ok'
            else 'breach'
        end as bill_status
    from {{ ref('rpt_llm__weekly') }}
),

bridges as (
    select
        period,
        period_start,
        {{ llm_sum('volume_effect') }} as volume_effect,
        {{ llm_sum('size_effect') }} as size_effect,
        {{ llm_sum('mix_effect') }} as mix_effect,
        {{ llm_sum('cache_effect') }} as cache_effect,
        {{ llm_sum('price_effect') }} as price_effect,
        {{ llm_sum('other_effect') }} as other_effect
    from {{ ref('rpt_llm__cost_bridge') }}
    group by period, period_start
),

moves as (
    select
        *,
        {{ llm_money('cost - previous_cost') }} as moved,
        -- Of the effects that point the way the cost moved, the largest.
        case
            when cost > previous_cost
                then greatest(volume_effect, size_effect, mix_effect, cache_effect, price_effect, other_effect)
            else least(volume_effect, size_effect, mix_effect, cache_effect, price_effect, other_effect)
        end as main_effect,
        row_number() over (
            partition by period, period_start
            order by abs(cost - previous_cost) desc, {{ llm_by_bytes('feature') }} asc
        ) as move_rank
    from {{ ref('rpt_llm__cost_bridge') }}
    where cost <> previous_cost
),

top_moves as (
    select
        period,
        period_start,
        feature,
        moved,
        case main_effect
            when volume_effect then 'volume'
            when size_effect then 'size'
            when mix_effect then 'mix'
            when cache_effect then 'cache'
            when price_effect then 'price'
            when other_effect then 'other'
        end as cause
    from moves
    where move_rank = 1
)

select
    periods.period,
    periods.period_start,
    periods.period_end,
    least(periods.period_end, gate.today) as data_through,
    periods.period_end <= gate.today as is_complete,
    gate.currency,
    gate.timezone,
    {{ 'true' if llm_uses_sample() else 'false' }} as is_sample,
    periods.cost,
    previous.cost as previous_cost,
    {{ llm_change('periods.cost', 'previous.cost') }} as cost_change,
    bridges.volume_effect,
    bridges.size_effect,
    bridges.mix_effect,
    bridges.cache_effect,
    bridges.price_effect,
    bridges.other_effect,
    top_moves.feature as top_feature,
    top_moves.moved as top_feature_move,
    top_moves.cause as top_feature_cause,
    -- Above 1%, to nine places.
    coalesce(periods.untagged_share >= 0.0100000005, false) as is_untagged_high,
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
cross join {{ ref('int_llm__gate') }} as gate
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
