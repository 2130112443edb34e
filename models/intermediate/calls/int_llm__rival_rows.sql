{{ config(materialized='incremental') }}
{% set since = llm_keep_days('int_llm__row_digests') %}

with unsettled as (
    select
        suspects.row_key,
        suspects.fingerprint
    from {{ ref('int_llm__suspect_rows') }} as suspects
    left join {{ ref('int_llm__exact_copies') }} as copies on suspects.row_key = copies.row_key
    where suspects.kept_day >= {{ since }} - 3 and copies.row_key is null
),

rivals as (
    select unsettled.row_key
    from unsettled
    where unsettled.fingerprint in (
        select others.fingerprint from unsettled as others
        group by others.fingerprint
        having count(*) > 1
    )
    union distinct
    select suspects.row_key
    from {{ ref('int_llm__cross_log_suspects') }} as suspects
    left join {{ ref('int_llm__exact_copies') }} as copies on suspects.row_key = copies.row_key
    where suspects.kept_day >= {{ since }} and copies.row_key is null
)

-- With no rivals, no call is read.
select
    calls.row_key,
    calls.source_file,
    calls.source_row,
    calls.has_providers_id,
    calls.kind_key,
    calls.logged_at,
    calls.logged_micros,
    calls.quarter_micros,
    {{ llm_trimmed_tags() }},
    {{ llm_fact_columns() | join(', ') }},
    calls.logged_cost,
    calls.charged_cost,
    calls.kept_day
from {{ ref('int_llm__checked_calls') }} as calls
where {{ llm_is_stale('calls.logged_at', since) }} and calls.row_key in (select rivals.row_key from rivals)
