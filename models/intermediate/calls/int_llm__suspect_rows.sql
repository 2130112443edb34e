-- Only rows that share a fingerprint can be duplicates, so only they are compared in full.
with repeated as (
    select fingerprint
    from {{ ref('stg_llm__calls') }}
    group by fingerprint
    having count(*) > 1
)

select
    fingerprint,
    kind_key,
    logged_at,
    {{ (llm_tag_columns() + llm_fact_columns()) | join(', ') }},
    logged_cost,
    charged_cost
from {{ ref('stg_llm__calls') }}
where fingerprint in (select repeated.fingerprint from repeated)
