-- Each day's logged rows, and what decides which rows count, what they cost and whose they are.
with digests as (
    select * from {{ ref('int_llm__row_digests') }}
    union all
    {{ llm_digests(ref('int_llm__duplicates'), 'cast(logged_at as date)') }}
    union all
    {{ llm_digests(ref('int_llm__chosen_prices'), 'call_date') }}
    union all
    {{ llm_digests(ref('int_llm__bill_zones')) }}
    union all
    {{ llm_digests(ref('stg_llm__peak_windows')) }}
    union all
    {{ llm_digests(ref('stg_llm__owners')) }}
    union all
    {{ llm_digests(ref('int_llm__sharing_periods')) }}
)

select
    digest_day,
    cast(sum(digest) as bigint) as digest
from digests
group by digest_day
