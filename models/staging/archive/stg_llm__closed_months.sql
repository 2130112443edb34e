select
    month_start,
    closed_at,
    reason,
    mode,
    closed_in,
    currency,
    timezone,
    start_date
from {{ llm_archive('months') }} as archived
