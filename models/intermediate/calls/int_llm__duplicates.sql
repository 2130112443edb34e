{% set merged = llm_tag_columns() + ['logged_cost'] %}
{% set fields = [
    'called_at', 'provider', 'model', 'service_tier', 'region', 'cache_mode', 'thinking_mode', 'calls',
    'status', 'response_cache', 'cache_owner', 'has_usage', 'charged_cost',
] %}

with named as (
    select
        rivals.*,
        {{ llm_instant(llm_micros('rivals.logged_at') ~ ' + times.to_utc_micros') }} as called_at,
        kinds.provider,
        kinds.model,
        kinds.names_provider,
        kinds.service_tier,
        kinds.region,
        kinds.cache_mode,
        kinds.thinking_mode
    from {{ ref('int_llm__rival_rows') }} as rivals
    anti join {{ ref('int_llm__rejected_calls') }} as rejected on rivals.row_key = rejected.row_key
    inner join {{ ref('int_llm__call_kinds') }} as kinds on rivals.kind_key = kinds.kind_key
    inner join {{ ref('int_llm__call_times') }} as times
        on rivals.kind_key = times.kind_key
        and {{ llm_quarter_hour(llm_micros('rivals.logged_at')) }} = times.quarter_micros
),

excluded_files as (
    select distinct value as source_file
    from {{ ref('stg_llm__exclusions') }}
    where match_on = 'source_file'
),

-- Only what is compared goes through the sorts below.
compared as (
    select
        named.row_key,
        named.source_file,
        named.fingerprint,
        named.request_id is not null as has_id,
        case
            -- OpenRouter's ids are unique, and its logs spell one model in two ways.
            when named.provider = 'openrouter' and named.request_id like 'gen-%' then {{ llm_hash(['request_id']) }}
            when named.request_id is not null then {{ llm_hash(['request_id', 'model']) }}
            else {{ llm_hash(fields + merged + llm_usage_columns()) }}
        end as identity_key,
        named.called_at,
        excluded_files.source_file is not null as is_in_excluded_file,
        named.output_tokens,
        named.charged_cost is not null as is_charged,
        named.cached_tokens + named.cache_write_tokens + named.cache_write_long_tokens + named.web_searches
            as detailed_units,
        named.names_provider,
        concat_ws('|', named.{{ llm_tag_columns() | join(', named.') }}) as tags
    from named
    left join excluded_files on named.source_file = excluded_files.source_file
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
    from compared
    where has_id
),

numbered as (
    select
        *,
        cast(sum(is_reuse) over (partition by fingerprint, identity_key order by called_at) as bigint)
            as call_number
    from with_id
    union all
    -- Equal rows in one file are separate calls, and the nth of them repeats the nth of another file.
    select
        *,
        0 as is_reuse,
        row_number() over (partition by fingerprint, identity_key, source_file order by row_key)
            as call_number
    from compared
    where not has_id
),

ranked as (
    select
        row_key,
        row_number() over best_first as copy_rank,
        first_value(row_key) over best_first as kept_row_key
    from numbered
    window best_first as (
        partition by fingerprint, identity_key, call_number
        -- Among equal outputs, the row that says most about its price.
        order by
            is_in_excluded_file asc, output_tokens desc, is_charged desc, detailed_units desc,
            names_provider desc, called_at asc, tags asc, source_file asc, row_key asc
    )
),

copies as (
    select
        rivals.*,
        ranked.copy_rank,
        ranked.kept_row_key
    from {{ ref('int_llm__rival_rows') }} as rivals
    inner join ranked on rivals.row_key = ranked.row_key
),

-- The row that stays needs replacing only if a copy has a tag that it lacks.
completed as (
    select
        copies.kept_row_key as row_key,
        {% for column in merged %}
            min_by(copies.{{ column }}, copies.copy_rank) filter (where copies.{{ column }} is not null)
                as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    from copies
    group by copies.kept_row_key
    having
        {% for column in merged %}
            {{ 'or' if not loop.first }} min(copies.copy_rank) filter (where copies.{{ column }} is not null) > 1
        {% endfor %}
)

select
    copies.kind_key,
    copies.logged_at,
    completed.{{ merged | join(', completed.') }},
    copies.{{ llm_fact_columns() | join(', copies.') }},
    copies.charged_cost,
    copies.copy_rank = 1 as is_kept
from copies
left join completed on copies.row_key = completed.row_key
where copies.copy_rank > 1 or completed.row_key is not null
