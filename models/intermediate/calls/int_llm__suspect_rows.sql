{% set content = ['kind_key', 'logged_at', 'logged_cost', 'charged_cost'] + llm_tag_columns()
    + llm_fact_columns() | reject('in', ['row_key', 'source_file', 'source_row']) | list %}

-- Only rows that share a fingerprint can be duplicates, so only they are compared.
with repeated as (
    select fingerprint
    from {{ ref('int_llm__checked_calls') }}
    where {{ llm_is_due('logged_at', days_before=3) }}
    group by fingerprint
    having count(*) > 1
)

select
    row_key,
    source_file,
    logged_at,
    fingerprint,
    case when request_id is not null then {{ llm_hash(content) }} end as content_key
from {{ ref('int_llm__checked_calls') }}
where {{ llm_is_due('logged_at') }} and fingerprint in (select repeated.fingerprint from repeated)
