-- depends_on: {{ ref('int_llm__gate') }}
with excluded as (
    select
        *,
        {{ llm_shown_value() }} as shown_value
    from {{ ref('int_llm__excluded_calls') }}
)

select
    month_start,
    match_on,
    shown_value as value,
    reason,
    approved_by,
    cast(coalesce(sum(calls), 0) as bigint) as calls,
    cast(coalesce(sum(input_tokens), 0) as bigint) as input_tokens,
    cast(coalesce(sum(output_tokens), 0) as bigint) as output_tokens
from excluded
group by month_start, match_on, shown_value, reason, approved_by
