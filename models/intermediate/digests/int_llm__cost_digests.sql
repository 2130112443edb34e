-- Each day's calls, and what else the reports by user rest on.
with digests as (
    select * from {{ ref('int_llm__call_digests') }}
    union all
    {{ llm_digests(ref('int_llm__costs'), 'cost_date') }}
    union all
    {{ llm_digests(ref('int_llm__abnormal_users'), 'week_start + 6') }}
)

select
    digest_day,
    cast(sum(digest) as bigint) as digest
from digests
group by digest_day
