-- A day of one kind of call is cut wherever its price could differ: at a change of price, and at a
-- threshold of size. Every call then falls in one request, and one price row serves them all.
with kinds as (
    select * from {{ ref('int_llm__call_kinds') }}
),

days as (
    select distinct
        kind_key,
        call_date,
        time_band,
        is_hour_known,
        day_starts_at,
        day_ends_at
    from {{ ref('int_llm__call_times') }}
),

-- The batch tier's cuts are for the question of what the calls would have cost there.
offered as (
    select
        kinds.kind_key,
        prices.valid_from,
        prices.valid_to,
        prices.min_prompt_tokens,
        prices.min_output_tokens
    from kinds
    inner join {{ ref('int_llm__prices') }} as prices on kinds.provider = prices.provider and kinds.model = prices.model
    where kinds.cost_basis = 'priced' and prices.service_tier in (kinds.service_tier, 'batch')
),

price_changes as (
    select
        kind_key,
        valid_from as changed_at
    from offered
    union distinct
    select
        kind_key,
        valid_to as changed_at
    from offered
),

cuts as (
    select
        *,
        cast(null as timestamp) as cut_at
    from days
    union all
    select
        days.*,
        price_changes.changed_at as cut_at
    from days
    inner join price_changes on days.kind_key = price_changes.kind_key
    where days.is_hour_known
        and price_changes.changed_at > days.day_starts_at and price_changes.changed_at < days.day_ends_at
),

spans as (
    select
        *,
        lead(cut_at) over (partition by kind_key, call_date, time_band order by cut_at nulls first) as next_cut_at
    from cuts
),

thresholds as (
    select
        kind_key,
        min_prompt_tokens,
        min_output_tokens
    from offered
    union distinct
    select
        kind_key,
        0 as min_prompt_tokens,
        0 as min_output_tokens
    from kinds
),

prompt_sizes as (
    select
        kind_key,
        min_prompt_tokens as prompt_from,
        lead(min_prompt_tokens) over (partition by kind_key order by min_prompt_tokens) as prompt_to
    from thresholds
    group by kind_key, min_prompt_tokens
),

output_sizes as (
    select
        kind_key,
        min_output_tokens as output_from,
        lead(min_output_tokens) over (partition by kind_key order by min_output_tokens) as output_to
    from thresholds
    group by kind_key, min_output_tokens
)

select
    {{ llm_hash(['spans.kind_key', 'call_date', 'time_band', 'cut_at', 'prompt_from', 'output_from']) }} as rate_key,
    kinds.kind_key,
    kinds.provider,
    kinds.model,
    kinds.is_listed,
    kinds.service_tier,
    kinds.region,
    kinds.cache_mode,
    kinds.thinking_mode,
    kinds.cost_basis,
    spans.call_date,
    spans.time_band,
    spans.is_hour_known,
    coalesce(spans.cut_at, spans.day_starts_at) as starts_at,
    coalesce(spans.next_cut_at, spans.day_ends_at) as ends_at,
    spans.cut_at,
    spans.next_cut_at,
    prompt_sizes.prompt_from,
    prompt_sizes.prompt_to,
    output_sizes.output_from,
    output_sizes.output_to
from spans
inner join kinds on spans.kind_key = kinds.kind_key
inner join prompt_sizes on spans.kind_key = prompt_sizes.kind_key
inner join output_sizes on spans.kind_key = output_sizes.kind_key
