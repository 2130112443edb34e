-- depends_on: {{ ref('int_llm__gate') }}
with daily as (
    select
        *,
        cost as book_cost,
        case when response_cache in ('hit', 'gateway_hit') then output_tokens end as response_hit_tokens,
        case when response_cache = 'write' then output_tokens end as response_write_tokens
    from {{ ref('int_llm__usage_daily') }}
),

summed as (
    select
        {{ llm_start_of('month', 'call_date') }} as month_start,
        model,
        {% for count in llm_cache_counts() %}
            {{ llm_count(count) }} as {{ count }},
        {% endfor %}
        {% for amount in llm_cache_amounts() %}
            {{ llm_sum(amount) }} as {{ amount }}{{ ',' if not loop.last }}
        {% endfor %}
    from daily
    group by all
)

select
    *,
    {{ llm_cache_rates() }}
from summed
