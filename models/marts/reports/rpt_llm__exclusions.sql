-- depends_on: {{ ref('int_llm__gate') }}
select
    month_start,
    match_on,
    {{ llm_shown_value() }} as value,
    reason,
    approved_by,
    {{ llm_count('calls') }} as calls,
    {{ llm_count('input_tokens') }} as input_tokens,
    {{ llm_count('output_tokens') }} as output_tokens
from {{ ref('int_llm__excluded_calls') }}
group by all
