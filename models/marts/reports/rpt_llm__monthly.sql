with costs as (
    select
        {{ llm_start_of('month', 'cost_date') }} as month_start,
        {{ llm_sum('cost') }} as cost,
        {{ llm_sum('cost', where="allocation = 'untagged'") }} as untagged_cost
    from {{ ref('fct_llm__costs') }}
    group by all
),

months as (
    select
        costs.*,
        {% for count in llm_cache_counts() %}
            {{ llm_count('models.' ~ count) }} as {{ count }},
        {% endfor %}
        {% for amount in llm_cache_amounts() %}
            {{ llm_sum('models.' ~ amount) }} as {{ amount }}{{ ',' if not loop.last }}
        {% endfor %}
    from costs
    left join {{ ref('rpt_llm__cache_monthly') }} as models on costs.month_start = models.month_start
    group by all
),

invested as (
    select
        costs.month_start,
        {{ llm_sum('investments.amount') }} as cumulative_investment
    from costs
    inner join {{ ref('stg_llm__cache_investments') }} as investments
        on last_day(costs.month_start) >= investments.date
    group by all
),

accumulated as (
    select
        months.*,
        invested.cumulative_investment,
        -- What was saved before the first investment is not its doing.
        {{ llm_money('sum(case when invested.month_start is not null then months.saving end)
            over (order by months.month_start)') }} as cumulative_saving
    from months
    left join invested on months.month_start = invested.month_start
)

select
    accumulated.month_start,
    accumulated.{{ (llm_cache_counts() + llm_cache_amounts()) | join(', accumulated.') }},
    {{ llm_cache_rates() }},
    accumulated.cost,
    {{ llm_ratio('accumulated.untagged_cost', 'accumulated.cost') }} as untagged_share,
    accumulated.cumulative_saving,
    accumulated.cumulative_investment,
    {{ llm_ratio('accumulated.cumulative_saving', 'accumulated.cumulative_investment') }} as payback_progress,
    last_day(accumulated.month_start) <= run.today as is_complete
from accumulated
cross join {{ ref('int_llm__gate') }} as run
