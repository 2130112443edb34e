{% set quarter = 900000000 %}

with kinds as (
    select * from {{ ref('int_llm__call_kinds') }}
),

-- The rows that can price a kind of call, at some time and at some size.
candidates as (
    select
        kinds.kind_key,
        prices.price_id,
        prices.is_override,
        prices.currency,
        prices.time_band,
        prices.min_prompt_tokens,
        prices.min_output_tokens,
        coalesce({{ llm_micros('prices.valid_from') }}, 0) as from_micros,
        coalesce({{ llm_micros('prices.valid_to') }}, 9000000000000000000) as to_micros,
        row_number() over (
            partition by kinds.kind_key
            order by
                prices.region is null,
                prices.region <> kinds.region,
                prices.time_band is null,
                prices.cache_mode is null,
                prices.thinking_mode is null,
                prices.min_prompt_tokens desc,
                prices.min_output_tokens desc,
                prices.price_id asc
        ) as fit_rank
    from kinds
    inner join {{ ref('int_llm__prices') }} as prices
        on kinds.provider = prices.provider
        and kinds.model = prices.model
        and kinds.service_tier = prices.service_tier
        and {{ llm_fits_region('prices', 'kinds') }}
        and (prices.cache_mode is null or kinds.cache_mode = prices.cache_mode)
        and (prices.thinking_mode is null or kinds.thinking_mode = prices.thinking_mode)
    where not kinds.is_charged
),

{% for size in ['prompt', 'output'] %}
    {{ size }}_sizes as (
        select
            kind_key,
            tokens as {{ size }}_from,
            lead(tokens) over (partition by kind_key order by tokens) as {{ size }}_to
        from (
            select
                kind_key,
                min_{{ size }}_tokens as tokens
            from candidates
            union
            select
                kind_key,
                0 as tokens
            from kinds
        ) as thresholds
    ),
{% endfor %}

price_changes as (
    select
        kind_key,
        from_micros as at_micros
    from candidates
    union
    select
        kind_key,
        to_micros as at_micros
    from candidates
),

-- A quarter of an hour is cut again where a price changes within it.
cuts as (
    select
        *,
        quarter_micros + to_utc_micros as from_micros
    from {{ ref('int_llm__call_times') }}
    union all
    select
        times.*,
        price_changes.at_micros as from_micros
    from {{ ref('int_llm__call_times') }} as times
    inner join price_changes
        on times.kind_key = price_changes.kind_key
        and times.quarter_micros + times.to_utc_micros = {{ llm_quarter_hour('price_changes.at_micros') }}
    where times.is_hour_known and price_changes.at_micros % {{ quarter }} > 0
),

slots as (
    select
        cuts.*,
        coalesce(
            lead(cuts.from_micros) over (
                partition by cuts.kind_key, cuts.quarter_micros order by cuts.from_micros
            ),
            cuts.quarter_micros + cuts.to_utc_micros + {{ quarter }}
        ) as to_micros,
        -- With the hour unknown, the call may have been made at any time of its day.
        case when cuts.is_hour_known then cuts.from_micros else {{ llm_micros('cuts.day_starts_at') }} end
            as earliest_micros,
        case when cuts.is_hour_known then cuts.from_micros else {{ llm_micros('cuts.day_ends_at') }} - 1 end
            as latest_micros
    from cuts
),

chosen as (
    select
        slots.kind_key,
        slots.quarter_micros,
        slots.from_micros - slots.to_utc_micros as from_micros,
        slots.to_micros - slots.to_utc_micros as to_micros,
        prompt_sizes.prompt_from,
        prompt_sizes.prompt_to,
        output_sizes.output_from,
        output_sizes.output_to,
        slots.to_utc_micros,
        slots.call_date,
        slots.bill_date,
        kinds.provider,
        kinds.model,
        kinds.service_tier,
        kinds.region,
        kinds.is_listed,
        kinds.is_charged,
        candidates.price_id,
        not slots.is_hour_known and coalesce(
            candidates.time_band is not null
            or candidates.from_micros > slots.earliest_micros
            or candidates.to_micros <= slots.latest_micros,
            false
        ) as needs_hour
    from slots
    inner join kinds on slots.kind_key = kinds.kind_key
    inner join prompt_sizes on slots.kind_key = prompt_sizes.kind_key
    inner join output_sizes on slots.kind_key = output_sizes.kind_key
    left join {{ ref('stg_llm__provider_terms') }} as terms
        on kinds.provider = terms.provider and {{ llm_is_valid('terms', 'slots.call_date') }}
    left join candidates
        on slots.kind_key = candidates.kind_key
        and {{ llm_fits_list('candidates', 'kinds', 'terms') }}
        and slots.latest_micros >= candidates.from_micros
        and slots.earliest_micros < candidates.to_micros
        and prompt_sizes.prompt_from >= candidates.min_prompt_tokens
        and output_sizes.output_from >= candidates.min_output_tokens
        and (candidates.time_band is null or slots.time_band = candidates.time_band or not slots.is_hour_known)
    qualify row_number() over (
        partition by
            slots.kind_key, slots.quarter_micros, slots.from_micros,
            prompt_sizes.prompt_from, output_sizes.output_from
        order by
            candidates.is_override desc,
            case candidates.currency
                when terms.price_currency then 1 when {{ llm_currency() }} then 2 when 'USD' then 3 else 4
            end asc,
            candidates.fit_rank asc
    ) = 1
),

priced as (
    select
        kind_key,
        quarter_micros,
        from_micros,
        to_micros,
        prompt_from,
        prompt_to,
        output_from,
        output_to,
        nullif(concat_ws(
            ' ',
            case when to_micros - from_micros < {{ quarter }} then 'time' end,
            case when prompt_from > 0 then 'prompt' end,
            case when output_from > 0 then 'output' end
        ), '') as cut_by,
        to_utc_micros,
        call_date,
        {{ llm_start_of('week', 'call_date') }} as week_start,
        {{ llm_start_of('month', 'call_date') }} as month_start,
        bill_date,
        provider,
        model,
        service_tier,
        region,
        is_charged,
        case when not needs_hour then price_id end as price_id,
        case
            when is_charged then null
            when not is_listed then 'unknown_model'
            when needs_hour then 'unknown_hour'
            when price_id is null then 'no_row'
        end as price_problem
    from chosen
)

select
    priced.*,
    fx.fx_rate as charged_fx_rate,
    {{ llm_hash([
        'call_date', 'provider', 'model', 'service_tier', 'region', 'is_charged', 'price_id', 'price_problem',
    ]) }} as rate_key
from priced
left join {{ ref('int_llm__fx_rates') }} as fx
    on case when priced.is_charged then 'USD' end = fx.currency
    and {{ llm_is_valid('fx', 'priced.call_date') }}
