-- Only rows that share a fingerprint can be duplicates, so only they are compared in full.
with repeated as (
    select fingerprint
    from {{ ref('stg_llm__calls') }}
    where {{ llm_is_due('logged_at', days_before=3) }}
    group by fingerprint
    having count(*) > 1
)

select
    fingerprint,
    kind_key,
    logged_at,
    {{ llm_trimmed_tags() }},
    {{ llm_fact_columns() | join(', ') }},
    logged_cost,
    charged_cost
from {{ ref('stg_llm__calls') }}
where {{ llm_is_due('logged_at') }} and fingerprint in (select repeated.fingerprint from repeated)
