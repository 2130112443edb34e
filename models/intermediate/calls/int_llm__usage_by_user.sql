{{ config(materialized='incremental') }}
{% set since = llm_keep_days('int_llm__call_digests') %}

-- Behind the gate, every call has a cost.
-- depends_on: {{ ref('int_llm__gate') }}
with summed as (
    select
        week_start,
        month_start,
        user_id,
        is_shared,
        cast(sum(calls) as bigint) as calls,
        {{ llm_sum('cost') }} as cost,
        least(week_start + 6, {{ llm_month_end('month_start') }}) as kept_day
    from {{ ref('int_llm__priced_calls') }}
    -- Six days of the week, and two for zones.
    where logged_at >= {{ since }} - 8
    -- A week that spans two months has a row in each, so these rows add up to weeks and to months.
    group by week_start, month_start, user_id, is_shared
)

select * from summed
where kept_day >= {{ since }}
