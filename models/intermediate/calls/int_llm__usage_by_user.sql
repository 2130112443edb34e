{{ config(materialized='incremental') }}
{% set since = llm_keep_days('int_llm__call_digests') %}

-- A call with no cost, or a sum that is too large, is an error that stops the build at the gate.
with summed as (
    select
        week_start,
        month_start,
        user_id,
        is_shared,
        cast(sum(calls) as bigint) as calls,
        {{ llm_try_decimal('sum(cost)', 34, 18) }} as cost,
        least(week_start + 6, {{ llm_month_end('month_start') }}) as kept_day
    from {{ ref('int_llm__priced_calls') }}
    -- Six days of the week, and two for zones.
    where {{ llm_is_stale('logged_at', since, days_before=8) }}
    -- A week that spans two months has a row in each, so these rows add up to weeks and to months.
    group by week_start, month_start, user_id, is_shared
)

select * from summed
where kept_day >= {{ since }}
