with unsettled as (
    select
        suspects.row_key,
        suspects.fingerprint
    from {{ ref('int_llm__suspect_rows') }} as suspects
    anti join {{ ref('int_llm__exact_copies') }} as copies on suspects.row_key = copies.row_key
    where {{ llm_is_due('suspects.logged_at', days_before=3) }}
),

rivals as (
    select row_key
    from unsettled
    where fingerprint in (
        select others.fingerprint from unsettled as others
        group by others.fingerprint
        having count(*) > 1
    )
    union
    select suspects.row_key
    from {{ ref('int_llm__cross_log_suspects') }} as suspects
    anti join {{ ref('int_llm__exact_copies') }} as copies on suspects.row_key = copies.row_key
    where {{ llm_is_due('suspects.logged_at') }}
)

-- With no rivals, no call is read.
select
    has_providers_id,
    kind_key,
    logged_at,
    {{ llm_trimmed_tags() }},
    {{ llm_fact_columns() | join(', ') }},
    logged_cost,
    charged_cost
from {{ ref('int_llm__checked_calls') }}
where {{ llm_is_due('logged_at') }} and row_key in (select rivals.row_key from rivals)
