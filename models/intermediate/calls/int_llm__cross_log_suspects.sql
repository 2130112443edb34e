{# A fee for a call's tools has that call's id, and this ending. #}
{% set id = "replace(request_id, '#tools', '')" %}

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

celled as (
    select
        calls.row_key,
        calls.logged_at,
        calls.log_folder,
        calls.has_providers_id,
        {{ llm_hash([
            'quarters.model', 'calls.input_tokens', 'calls.output_tokens', 'quarters.shift',
            'floor((' ~ llm_micros('calls.logged_at') ~ ' + quarters.to_grid_micros) / 4000000)',
        ]) }} as cell
    from {{ ref('int_llm__checked_calls') }} as calls
    inner join quarters
        on calls.kind_key = quarters.kind_key
        and {{ llm_quarter_hour(llm_micros('calls.logged_at')) }} = quarters.quarter_micros
    where {{ llm_is_due('calls.logged_at', days_before=3) }}
),

near as (
    select
        row_key,
        logged_at,
        min(log_folder) over (partition by cell) <> max(log_folder) over (partition by cell) as is_in_two_logs
    from celled
    where cell in (
        select others.cell from celled as others
        where not others.has_providers_id
    )
),

-- A row with a cost and no usage has another input count than the same call's other rows.
same_id as (
    select
        row_key,
        logged_at,
        max(cost_basis) over (partition by {{ id }}) <> min(cost_basis) over (partition by {{ id }}) as is_mixed
    from {{ ref('int_llm__checked_calls') }}
    where {{ llm_is_due('logged_at', days_before=3) }} and {{ id }} in (
        select {{ id }}
        from {{ ref('int_llm__checked_calls') }} as calls
        inner join kinds on calls.kind_key = kinds.kind_key
        where kinds.cost_basis = 'logged' and {{ llm_is_due('calls.logged_at', days_before=3) }}
    )
)

select
    row_key,
    logged_at
from near
where is_in_two_logs
union
select
    row_key,
    logged_at
from same_id
where is_mixed
