select
    month_start,
    closed_at,
    reason,
    mode,
    closed_in,
    currency,
    timezone,
    start_date
from {{ ref('stg_llm__closed_months') }}
where false
