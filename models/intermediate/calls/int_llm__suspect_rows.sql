{{ config(materialized='incremental') }}
{% set since = llm_keep_days('int_llm__row_digests') %}
{% set content = ['kind_key', 'logged_at', 'logged_cost', 'charged_cost'] + llm_tag_columns() + llm_fact_columns() %}

-- Only rows that share a fingerprint can be duplicates, so only they are compared.
with repeated as (
    select fingerprint
    from {{ ref('int_llm__checked_calls') }}
    where {{ llm_is_stale('logged_at', since, days_before=3) }}
    group by fingerprint
    having count(*) > 1
)

select
    calls.row_key,
    calls.source_file,
    calls.fingerprint,
    case when calls.request_id is not null then {{ llm_hash(content) }} end as content_key,
    calls.kept_day
from {{ ref('int_llm__checked_calls') }} as calls
where {{ llm_is_stale('calls.logged_at', since) }} and calls.fingerprint in (select repeated.fingerprint from repeated)
