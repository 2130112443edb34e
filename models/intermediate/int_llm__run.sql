-- The gate: every report descends from this row, so an error in the issues leaves them as they were.
-- depends_on: {{ ref('rpt_llm__data_issues') }}
{{ llm_after(['out_llm__notice']) }}
with days as (
    select call_date as data_date from {{ ref('int_llm__usage_daily') }}
    union all
    select cost_date as data_date from {{ ref('int_llm__other_costs') }}
)

select
    {{ llm_currency() }} as currency,
    {{ llm_zone() }} as timezone,
    min(data_date) as first_day,
    max(data_date) as today,
    {{ 'true' if flags.EMPTY else 'false' }} as is_empty_run
from days
