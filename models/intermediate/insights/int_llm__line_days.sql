-- depends_on: {{ ref('int_llm__gate') }}
with usage as (
    select
        usage.call_date,
        coalesce(usage.biz_line, case when usage.is_shared then '(shared)' else '(unknown)' end) as biz_line,
        usage.model,
        usage.calls,
        usage.input_tokens,
        usage.cached_tokens,
        usage.output_tokens,
        usage.cost,
        usage.input_cost + usage.cache_read_cost + usage.cache_write_cost as prompt_cost,
        usage.output_cost + usage.response_hit_cost + usage.response_write_cost as output_cost,
        {{ llm_double('rates.input_rate - rates.cache_read_rate') }} as read_discount,
        -- A biller's charge has no parts, so it is taken to lie evenly on its tokens.
        {{ llm_ratio('usage.charged_cost', 'usage.input_tokens + usage.output_tokens') }} as even_rate
    from {{ ref('int_llm__usage_daily') }} as usage
    inner join {{ ref('int_llm__rates') }} as rates on usage.rate_key = rates.rate_key
    where usage.cost > 0
),

lines as (
    select
        call_date,
        biz_line,
        model,
        cast(sum(calls) as bigint) as calls,
        cast(sum(input_tokens) as bigint) as input_tokens,
        cast(sum(cached_tokens) as bigint) as cached_tokens,
        cast(sum(output_tokens) as bigint) as output_tokens,
        {{ llm_double('sum(cost)') }} as cost,
        {{ llm_steady_sum('coalesce(even_rate * input_tokens, prompt_cost)') }} as prompt_cost,
        {{ llm_steady_sum('coalesce(even_rate * output_tokens, output_cost)') }} as output_cost,
        -- What a hit rate of 100% would save over one of 0%.
        {{ llm_steady_sum('coalesce(even_rate, read_discount) * input_tokens') }} as cacheable_cost
    from usage
    group by call_date, biz_line, model
),

ledger_days as (
    select
        call_date,
        {{ llm_gather(llm_steady_sum('cost')) }} over (order by call_date rows between 28 preceding and 1 preceding)
            as past_costs
    from lines
    group by call_date
)

select
    lines.*,
    {{ llm_day_number('lines.call_date') }} as day_number,
    {{ llm_quantile_of('ledger_days.past_costs') }} as usual_ledger_cost
from lines
inner join ledger_days on lines.call_date = ledger_days.call_date
