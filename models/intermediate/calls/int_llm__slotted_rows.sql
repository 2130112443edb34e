{{ config(materialized='view') }}

with readable as (
    select
        *,
        {{ llm_hash(llm_kind_columns().values()) }} as kind_key,
        {{ llm_micros('logged_at') }} as logged_micros,
        -- A row that sums several calls is sized by its average call.
        input_tokens / greatest(calls, 1) as prompt_size,
        output_tokens / greatest(calls, 1) as output_size
    from {{ ref('stg_llm__calls') }}
    where reject_reason is null
)

select
    readable.row_key,
    readable.source_file,
    readable.source_row,
    readable.request_id,
    {{ llm_instant('readable.logged_micros + slots.to_utc_micros') }} as called_at,
    slots.call_date,
    slots.week_start,
    slots.month_start,
    slots.bill_date,
    slots.model,
    slots.rate_key,
    readable.logged_at,
    readable.logged_provider,
    {% for column in llm_tag_columns() + llm_usage_columns() %}
        readable.{{ column }},
    {% endfor %}
    readable.calls,
    readable.status,
    readable.response_cache,
    readable.cache_owner,
    readable.has_usage,
    readable.logged_cost,
    readable.charged_cost as native_charged_cost,
    {{ llm_convert('readable.charged_cost', 'slots.charged_fx_rate') }} as charged_cost
from readable
inner join {{ ref('int_llm__price_slots') }} as slots
    on readable.kind_key = slots.kind_key
    and {{ llm_quarter_hour('readable.logged_micros') }} = slots.quarter_micros
    and readable.logged_micros >= slots.from_micros
    and readable.logged_micros < slots.to_micros
    and readable.prompt_size >= slots.prompt_from
    and readable.prompt_size < coalesce(slots.prompt_to, 1e18)
    and readable.output_size >= slots.output_from
    and readable.output_size < coalesce(slots.output_to, 1e18)
