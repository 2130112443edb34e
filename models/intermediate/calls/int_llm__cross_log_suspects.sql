{{ config(materialized='incremental') }}
{% set since = llm_keep_days('int_llm__row_digests') %}

-- Rows in two log folders may be one call without sharing a fingerprint. This finds them quickly,
-- and a few more. int_llm__paired_calls decides.
with kinds as (
    select * from {{ ref('int_llm__call_kinds') }}
),

shared_models as (
    select model
    from kinds
    group by model
    having count(distinct log_folder) > 1
),

-- Time is cut into cells of four seconds, twice over, so that any two calls within two seconds share one.
grids as (
    select 0 as shift
    union all
    select 2000000 as shift
),

quarters as (
    select
        times.kind_key,
        times.quarter_micros,
        kinds.model,
        grids.shift,
        times.to_utc_micros + grids.shift as to_grid_micros
    from {{ ref('int_llm__call_times') }} as times
    inner join kinds on times.kind_key = kinds.kind_key
    inner join shared_models on kinds.model = shared_models.model
    cross join grids
    where kinds.clock <> 'date'
),

calls as (
    select
        calls.row_key,
        calls.kept_day,
        calls.log_folder,
        calls.has_providers_id,
        calls.input_tokens,
        calls.output_tokens,
        quarters.model,
        quarters.shift,
        floor((calls.logged_micros + quarters.to_grid_micros) / 4000000) as cell_number
    from {{ ref('int_llm__checked_calls') }} as calls
    inner join quarters on calls.kind_key = quarters.kind_key and calls.quarter_micros = quarters.quarter_micros
    where {{ llm_is_stale('calls.logged_at', since, days_before=3) }}
),

celled as (
    select
        row_key,
        kept_day,
        log_folder,
        has_providers_id,
        {{ llm_hash(['model', 'input_tokens', 'output_tokens', 'shift', 'cell_number']) }} as cell
    from calls
),

near as (
    select
        row_key,
        kept_day,
        min(log_folder) over (partition by cell) <> max(log_folder) over (partition by cell) as is_in_two_logs
    from celled
    where cell in (
        select others.cell from celled as others
        where not others.has_providers_id
    )
),

-- A row with a cost and no usage has another input count than the same call's other rows. A fee for a
-- call's tools has that call's id, and the ending #tools.
ids_without_usage as (
    select distinct replace(calls.request_id, '#tools', '') as request_id
    from {{ ref('int_llm__checked_calls') }} as calls
    inner join kinds on calls.kind_key = kinds.kind_key
    where kinds.cost_basis = 'logged' and {{ llm_is_stale('calls.logged_at', since, days_before=3) }}
),

same_id as (
    select
        calls.row_key,
        calls.kept_day,
        max(calls.cost_basis) over (partition by ids.request_id)
        <> min(calls.cost_basis) over (partition by ids.request_id) as is_mixed
    from {{ ref('int_llm__checked_calls') }} as calls
    inner join ids_without_usage as ids on replace(calls.request_id, '#tools', '') = ids.request_id
    where {{ llm_is_stale('calls.logged_at', since, days_before=3) }}
)

select
    row_key,
    kept_day
from near
where is_in_two_logs and kept_day >= {{ since }}
union distinct
select
    row_key,
    kept_day
from same_id
where is_mixed and kept_day >= {{ since }}
