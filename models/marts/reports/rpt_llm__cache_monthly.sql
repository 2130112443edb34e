-- depends_on: {{ ref('int_llm__gate') }}
with daily as (
    select
        *,
        {{ llm_start_of('month', 'call_date') }} as month_start
    from {{ ref('int_llm__usage_daily') }}
),

summed as (
    select
        month_start,
        model,
        cast(sum(calls) as bigint) as calls,
        cast(sum(input_tokens) as bigint) as input_tokens,
        cast(sum(output_tokens) as bigint) as output_tokens,
        cast(sum(cached_tokens) as bigint) as cached_tokens,
        cast(sum(cache_write_tokens) as bigint) as cache_write_tokens,
        cast(sum(case when response_cache in ('hit', 'gateway_hit') then output_tokens else 0 end) as bigint)
            as response_hit_tokens,
        cast(sum(case when response_cache = 'write' then output_tokens else 0 end) as bigint) as response_write_tokens,
        {{ llm_sum('cost') }} as book_cost,
        {{ llm_sum('no_cache_cost') }} as no_cache_cost,
        {{ llm_sum('saving') }} as saving,
        {{ llm_sum('platform_saving') }} as platform_saving
    from daily
    group by month_start, model
)

select
    *,
    {{ llm_ratio('saving', 'no_cache_cost') }} as saving_rate,
    {{ llm_per('book_cost', 'output_tokens / 1000000.0') }} as effective_price,
    {{ llm_ratio('cached_tokens', 'input_tokens') }} as prompt_hit_rate,
    {{ llm_ratio('response_hit_tokens', 'output_tokens') }} as response_hit_rate
from summed
