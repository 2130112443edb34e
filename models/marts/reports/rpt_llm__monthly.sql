with costs as (
    select
        {{ llm_start_of('month', 'cost_date') }} as month_start,
        {{ llm_sum('cost') }} as cost,
        {{ llm_sum('cost', where="allocation = 'untagged'") }} as untagged_cost
    from {{ ref('fct_llm__costs') }}
    group by {{ llm_start_of('month', 'cost_date') }}
),

months as (
    select
        costs.*,
        cast(coalesce(sum(models.calls), 0) as bigint) as calls,
        cast(coalesce(sum(models.input_tokens), 0) as bigint) as input_tokens,
        cast(coalesce(sum(models.output_tokens), 0) as bigint) as output_tokens,
        cast(coalesce(sum(models.cached_tokens), 0) as bigint) as cached_tokens,
        cast(coalesce(sum(models.cache_write_tokens), 0) as bigint) as cache_write_tokens,
        cast(coalesce(sum(models.response_hit_tokens), 0) as bigint) as response_hit_tokens,
        cast(coalesce(sum(models.response_write_tokens), 0) as bigint) as response_write_tokens,
        {{ llm_sum('models.book_cost') }} as book_cost,
        {{ llm_sum('models.no_cache_cost') }} as no_cache_cost,
        {{ llm_sum('models.saving') }} as saving,
        {{ llm_sum('models.platform_saving') }} as platform_saving
    from costs
    left join {{ ref('rpt_llm__cache_monthly') }} as models on costs.month_start = models.month_start
    group by costs.month_start, costs.cost, costs.untagged_cost
),

invested as (
    select
        costs.month_start,
        {{ llm_sum('investments.amount') }} as cumulative_investment
    from costs
    inner join {{ ref('stg_llm__cache_investments') }} as investments
        on {{ llm_month_end('costs.month_start') }} >= investments.date
    group by costs.month_start
),

accumulated as (
    select
        months.*,
        invested.cumulative_investment,
        -- What was saved before the first investment is not its doing.
        sum(case when invested.month_start is not null then months.saving end) over (order by months.month_start)
            as cumulative_saving,
        {{ llm_month_end('months.month_start') }} <= gate.today as is_complete
    from months
    cross join {{ ref('int_llm__gate') }} as gate
    left join invested on months.month_start = invested.month_start
)

select
    month_start,
    calls,
    input_tokens,
    output_tokens,
    cached_tokens,
    cache_write_tokens,
    response_hit_tokens,
    response_write_tokens,
    book_cost,
    no_cache_cost,
    saving,
    platform_saving,
    {{ llm_ratio('saving', 'no_cache_cost') }} as saving_rate,
    {{ llm_per('book_cost', 'output_tokens / 1000000.0') }} as effective_price,
    {{ llm_ratio('cached_tokens', 'input_tokens') }} as prompt_hit_rate,
    {{ llm_ratio('response_hit_tokens', 'output_tokens') }} as response_hit_rate,
    cost,
    {{ llm_ratio('untagged_cost', 'cost') }} as untagged_share,
    {{ llm_money('cumulative_saving') }} as cumulative_saving,
    cumulative_investment,
    {{ llm_ratio('cumulative_saving', 'cumulative_investment') }} as payback_progress,
    is_complete
from accumulated
