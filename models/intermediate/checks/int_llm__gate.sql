-- Every report descends from this row. Its test fails on any error, which leaves them as they were.
with days as (
    select call_date as data_date from {{ ref('int_llm__usage_daily') }}
    union all
    select cost_date as data_date from {{ ref('int_llm__other_costs') }}
),

errors as (
    select * from {{ ref('int_llm__findings') }}
    where severity = 'error'
)

select
    (select count(*) from errors) as errors,
    {{ llm_currency() }} as currency,
    {{ llm_zone() }} as timezone,
    min(data_date) as first_day,
    max(data_date) as today,
    {{ 'true' if flags.EMPTY else 'false' }} as is_empty_run
from days
