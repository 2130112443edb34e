{% set merged = llm_tag_columns() + ['logged_cost'] %}
{% set fields = ['called_at', 'rate_key', 'calls', 'status', 'response_cache', 'cache_owner', 'has_usage', 'charged_cost'] %}

with suspects as (
    select
        *,
        {{ llm_fingerprint() }} as fingerprint,
        case
            when request_id is not null then {{ llm_hash(['request_id', 'model']) }}
            else {{ llm_hash(fields + merged + llm_usage_columns()) }}
        end as identity_key
    from {{ ref('int_llm__slotted_rows') }}
    where {{ llm_fingerprint() }} in (
        select repeated.fingerprint from {{ ref('int_llm__repeated_fingerprints') }} as repeated
    )
),

-- An id that comes back after more than 24 hours has been reused.
with_id as (
    select
        *,
        case
            when called_at > lag(called_at) over (
                partition by fingerprint, identity_key order by called_at
            ) + interval 24 hour then 1
            else 0
        end as is_reuse
    from suspects
    where request_id is not null
),

numbered as (
    select
        *,
        sum(is_reuse) over (partition by fingerprint, identity_key order by called_at) as call_number
    from with_id
    union all
    -- Equal rows in one file are separate calls, and the nth of them repeats the nth of another file.
    select
        *,
        0 as is_reuse,
        row_number() over (partition by fingerprint, identity_key, source_file order by row_key)
            as call_number
    from suspects
    where request_id is null
),

excluded_files as (
    select distinct value as source_file
    from {{ ref('stg_llm__exclusions') }}
    where match_on = 'source_file'
),

ranked as (
    select
        numbered.*,
        row_number() over (
            partition by numbered.fingerprint, numbered.identity_key, numbered.call_number
            order by
                excluded_files.source_file is not null,
                numbered.output_tokens desc,
                -- Among equals, the row that says most about its price.
                numbered.charged_cost is null,
                numbered.cached_tokens + numbered.cache_write_tokens + numbered.cache_write_long_tokens
                + numbered.web_searches desc,
                numbered.logged_provider is null,
                numbered.called_at asc,
                numbered.source_file asc,
                numbered.source_row asc,
                concat_ws('|', numbered.{{ llm_tag_columns() | join(', numbered.') }}) asc
        ) as copy_rank
    from numbered
    left join excluded_files on numbered.source_file = excluded_files.source_file
),

-- Only a kept row that lacks a tag which a copy has needs a row here.
completed as (
    select
        min_by(row_key, copy_rank) as row_key,
        {% for column in merged %}
            min_by({{ column }}, copy_rank) filter (where {{ column }} is not null) as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    from ranked
    group by fingerprint, identity_key, call_number
    having
        {% for column in merged %}
            {{ 'or' if not loop.first }} min(copy_rank) filter (where ranked.{{ column }} is not null) > 1
        {% endfor %}
)

select
    *,
    true as is_kept,
    null as source_file
from completed
union all
select
    row_key,
    {% for column in merged %}
        null as {{ column }},
    {% endfor %}
    false as is_kept,
    source_file
from ranked
where copy_rank > 1
