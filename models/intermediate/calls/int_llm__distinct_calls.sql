with set_aside as (
    select row_key from {{ ref('int_llm__rejected_calls') }}
    union all
    select row_key from {{ ref('int_llm__exact_copies') }}
    union all
    select row_key from {{ ref('int_llm__duplicates') }}
),

logged as (
    select
        checked.row_key,
        checked.source_file,
        checked.source_row,
        checked.kind_key,
        checked.logged_at,
        checked.logged_micros,
        checked.quarter_micros,
        checked.logged_cost,
        checked.charged_cost as native_charged_cost,
        {{ llm_tag_columns() | join(', ') }},
        {{ llm_fact_columns() | join(', ') }}
    from {{ ref('int_llm__checked_calls') }} as checked
    left join set_aside on checked.row_key = set_aside.row_key
    where set_aside.row_key is null
    union all
    -- A row that has gained tags from its copies comes back with them.
    select
        row_key,
        source_file,
        source_row,
        kind_key,
        logged_at,
        logged_micros,
        quarter_micros,
        logged_cost,
        charged_cost as native_charged_cost,
        {{ llm_tag_columns() | join(', ') }},
        {{ llm_fact_columns() | join(', ') }}
    from {{ ref('int_llm__duplicates') }}
    where is_kept
),

-- A row that sums several calls is sized by its average call, or as small if their number is unknown.
sized as (
    select
        *,
        case
            when is_sum then 0 when calls > 1 then cast(floor(input_tokens / calls) as bigint) else input_tokens
        end as prompt_size,
        case
            when is_sum then 0 when calls > 1 then cast(floor(output_tokens / calls) as bigint) else output_tokens
        end as output_size
    from logged
)

select
    sized.*,
    {{ llm_instant('sized.logged_micros + slots.to_utc_micros') }} as called_at,
    slots.call_date,
    slots.week_start,
    slots.month_start,
    slots.bill_date,
    slots.model,
    slots.rate_key,
    {{ llm_convert('sized.native_charged_cost', 'slots.charged_fx_rate') }} as charged_cost
from sized
-- Every call has exactly one slot, but for those before llm_start_date, which have none.
inner join {{ ref('int_llm__price_slots') }} as slots
    on sized.kind_key = slots.kind_key and sized.quarter_micros = slots.quarter_micros
where {{ llm_spell('as_one_test') }}(
    sized.logged_micros >= slots.from_micros and sized.logged_micros < slots.to_micros
    and sized.prompt_size >= slots.prompt_from and sized.prompt_size < slots.prompt_to
    and sized.output_size >= slots.output_from and sized.output_size < slots.output_to
)
