-- What the logged rows of each day are, and what names their models. macros/kept_days.sql says how it is used.
with settings as (
    select
        '{{ llm_code_checksum() }}' as code,
        {{ llm_zone() }} as timezone,
        {{ llm_literal(var('llm_log_timezone', none) or '') }} as log_timezone,
        {{ llm_start_date() }} as start_date,
        {{ llm_currency() }} as currency
),

-- Rows from this day on are rejected. It moves daily, and bears on no earlier day.
future as (
    select cast({{ llm_future() }} as date) as first_day
),

{% if llm_reads_files() %}
    -- A file with no calls bears on no day. One that has a call with no time may bear on any.
    files as (
        select
            *,
            case
                when calls_stored_as is null then date '9999-01-01' else coalesce(first_call_date, date '1900-01-01')
            end as first_day
        from {{ ref('raw_llm__files') }}
    ),
{% endif %}

{% if llm_reads_table('calls') %}
    copied_days as (
        select
            kept_day,
            sum(row_hash) as day_hash
        from {{ ref('raw_llm__table_calls') }}
        group by kept_day
    ),
{% endif %}

digests as (
    {{ llm_digests('settings') }}
    union all
    {{ llm_digests('future', 'first_day') }}
    union all
    {{ llm_digests(ref('int_llm__prices')) }}
    union all
    {{ llm_digests(ref('stg_llm__alias_overrides')) }}
    union all
    {{ llm_digests(ref('stg_llm__exclusions')) }}
    union all
    {{ llm_digests(ref('stg_llm__model_aliases')) }}
    union all
    {{ llm_digests(ref('stg_llm__provider_aliases')) }}
    union all
    {{ llm_digests(ref('int_llm__closed_parts'), 'row_date') }}
    union all
    {{ llm_digests(ref('int_llm__replaced_rows'), 'row_date') }}
    union all
    {{ llm_digests(ref('int_llm__own_calls'), 'row_date') }}
    {% if llm_reads_files() %}
        union all
        {{ llm_digests('files', 'first_day') }}
    {% endif %}
    {% if llm_reads_table('calls') %}
        union all
        {{ llm_digests('copied_days', 'kept_day') }}
    {% endif %}
)

select
    digest_day,
    cast(sum(digest) as bigint) as digest
from digests
group by digest_day
