{{ config(enabled=llm_reads_table('calls'), materialized='incremental') }}
{% set since = llm_keep_days('raw_llm__table_digests', built_from='llm_copied_digests()') %}
{% set table = llm_calls_table() %}

with logged as (
    {{ llm_read_table(table, where=llm_is_stale('llm_ts', since)) }}
),

dated as (
    select
        *,
        {{ llm_kept_day('ts') }} as kept_day
    from logged
)

select
    source_file,
    source_row,
    problem,
    ts as logged_at,
    clock,
    request_id,
    provider,
    model,
    service_tier,
    region,
    cache_mode,
    thinking_mode,
    team,
    biz_line,
    feature,
    user_id,
    session_id,
    operation_id,
    api_key,
    status,
    coalesce(response_cache, case when cache_hit then 'hit' when need_write then 'write' end) as response_cache,
    cache_owner,
    calls,
    input_tokens,
    cached_tokens,
    cache_write_tokens,
    cache_write_long_tokens,
    input_audio_tokens,
    cached_audio_tokens,
    input_image_tokens,
    cached_image_tokens,
    output_tokens,
    reasoning_tokens,
    output_audio_tokens,
    output_image_tokens,
    web_searches,
    {{ llm_string('null') }} as deployment,
    cast(null as boolean) as is_logger_id,
    cast(null as boolean) as is_sum,
    logged_cost,
    {{ llm_decimal('null', 24, 12) }} as charged_cost,
    {{ llm_log_folder() }} as log_folder,
    -- 2^60 is above the keys of any file's rows, and each day has 2^36 keys of its own.
    1152921504606846976 + cast({{ llm_day_number('kept_day') }} as bigint) * 68719476736
    + row_number() over (partition by kept_day order by source_hash) as row_key,
    prompt_field,
    {{ llm_unread_counts(table.ignored) }},
    source_hash,
    -- The same cells give another row when the SQL that reads them changes.
    source_hash + (
        select cast(max(digests.digest) as bigint)
        from {{ ref('raw_llm__table_digests') }} as digests
        where digests.digest_day = date '1900-01-01'
    ) as row_hash,
    kept_day
from dated
