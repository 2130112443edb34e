-- depends_on: {{ ref('int_llm__gate') }}
select
    month_start,
    closed_at,
    reason,
    mode,
    closed_in,
    start_date
from {{ llm_closed('months') }} as months
