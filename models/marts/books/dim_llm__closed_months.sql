-- depends_on: {{ ref('int_llm__gate') }}
select
    month_start,
    closed_at,
    reason,
    mode,
    closed_in,
    start_date
from {{ ref('stg_llm__closed_months') }}
