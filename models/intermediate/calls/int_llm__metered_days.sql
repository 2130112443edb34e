{{ config(materialized='incremental') }}
{% set since = llm_keep_days('int_llm__call_digests') %}

with metered as (
    select
        *,
        logged_cost is not null as has_logged_cost
    from {{ ref('int_llm__metered_calls') }}
),

-- Quantities are summed first and multiplied last, which is exact and touches each call only once.
summed as (
    select
        call_date,
        bill_date,
        rate_key,
        has_logged_cost,
        team,
        biz_line,
        feature,
        response_cache,
        cache_owner,
        max(case when is_shared then 1 else 0 end) = 1 as is_shared,
        count(*) as row_count,
        cast(sum(calls) as bigint) as calls,
        cast(sum(case when lacks_usage then calls else 0 end) as bigint) as calls_without_usage,
        cast(sum(input_tokens) as bigint) as input_tokens,
        cast(sum(cached_tokens) as bigint) as cached_tokens,
        cast(sum(cache_write_tokens) as bigint) as cache_write_tokens,
        cast(sum(output_tokens) as bigint) as output_tokens,
        cast(sum(web_searches) as bigint) as web_searches,
        cast(sum(input_quantity) as bigint) as input_quantity,
        cast(sum(input_audio_quantity) as bigint) as input_audio_quantity,
        cast(sum(input_image_quantity) as bigint) as input_image_quantity,
        cast(sum(cache_read_quantity) as bigint) as cache_read_quantity,
        cast(sum(cache_read_audio_quantity) as bigint) as cache_read_audio_quantity,
        cast(sum(cache_read_image_quantity) as bigint) as cache_read_image_quantity,
        cast(sum(cache_write_quantity) as bigint) as cache_write_quantity,
        cast(sum(cache_write_long_quantity) as bigint) as cache_write_long_quantity,
        cast(sum(output_quantity) as bigint) as output_quantity,
        cast(sum(output_audio_quantity) as bigint) as output_audio_quantity,
        cast(sum(output_image_quantity) as bigint) as output_image_quantity,
        cast(sum(response_hit_quantity) as bigint) as response_hit_quantity,
        cast(sum(response_write_quantity) as bigint) as response_write_quantity,
        cast(sum(web_search_quantity) as bigint) as web_search_quantity,
        cast(sum(no_cache_input_quantity) as bigint) as no_cache_input_quantity,
        cast(sum(no_cache_input_audio_quantity) as bigint) as no_cache_input_audio_quantity,
        cast(sum(no_cache_input_image_quantity) as bigint) as no_cache_input_image_quantity,
        cast(sum(no_cache_output_quantity) as bigint) as no_cache_output_quantity,
        cast(sum(no_cache_output_audio_quantity) as bigint) as no_cache_output_audio_quantity,
        cast(sum(no_cache_output_image_quantity) as bigint) as no_cache_output_image_quantity,
        cast(sum(no_cache_web_search_quantity) as bigint) as no_cache_web_search_quantity,
        {{ llm_money('sum(whole_cost)') }} as whole_cost,
        {{ llm_money('sum(no_cache_whole_cost)') }} as no_cache_whole_cost,
        {{ llm_money('sum(logged_cost)') }} as logged_cost,
        {{ llm_money('sum(native_charged_cost)') }} as native_charged_cost,
        {{ llm_money('sum(charged_cost)') }} as charged_cost
    from metered
    -- A zone moves a call by up to two dates. The logged time lets an engine pass over whole files.
    where call_date >= {{ since }} and {{ llm_is_stale('logged_at', since, days_before=2) }}
    group by
        call_date, bill_date, rate_key, has_logged_cost, team, biz_line, feature, response_cache, cache_owner
)

select
    {{ llm_hash([
        'bill_date', 'rate_key', 'has_logged_cost', 'team', 'biz_line', 'feature', 'response_cache', 'cache_owner',
    ]) }} as usage_key,
    *,
    call_date as kept_day
from summed
