with usage as (
    select
        usage.*,
        rates.price_key,
        {{ llm_start_of('week', 'usage.call_date') }} as week_start,
        {{ llm_start_of('month', 'usage.call_date') }} as month_start,
        {{ llm_hash(['usage.provider', 'usage.model', 'usage.service_tier', 'usage.region', 'usage.cost_basis']) }}
            as product_key
    from {{ ref('int_llm__usage_daily') }} as usage
    inner join {{ ref('int_llm__rates') }} as rates on usage.rate_key = rates.rate_key
),

-- A lot is a feature's usage of one product at one price, within one week and one month.
keyed as (
    select
        *,
        {{ llm_hash(['week_start', 'month_start', 'feature', 'product_key', 'price_key', 'response_cache']) }}
            as lot_key
    from usage
),

lots as (
    select
        lot_key,
        week_start,
        month_start,
        coalesce(feature, '(unknown)') as feature,
        product_key,
        price_key,
        price_id,
        response_cache,
        cost_basis <> 'priced' as is_charged,
        min(call_date) as first_day,
        max(call_date) as last_day,
        sum(calls) as calls,
        sum(input_tokens) as input_tokens,
        sum(cached_tokens) as cached_tokens,
        sum(cache_write_tokens) as cache_write_tokens,
        sum(output_tokens) as output_tokens,
        sum(web_searches) as web_searches,
        {{ llm_sum('cost') }} as cost
    from keyed
    group by lot_key, week_start, month_start, feature, product_key, price_key, price_id, response_cache, cost_basis
),

quantities as (
    select
        keyed.lot_key,
        charges.meter,
        sum(charges.quantity) as quantity,
        sum(charges.no_cache_quantity) as no_cache_quantity
    from keyed
    inner join {{ ref('int_llm__charges') }} as charges on keyed.usage_key = charges.usage_key
    where keyed.cost_basis = 'priced'
    group by keyed.lot_key, charges.meter
    union all
    -- A biller's charge has no quantities, so the log's totals stand in.
    select
        lots.lot_key,
        meters.meter,
        case meters.meter
            when 'input' then lots.input_tokens - lots.cached_tokens - lots.cache_write_tokens
            when 'cache_read' then lots.cached_tokens
            when 'cache_write' then lots.cache_write_tokens
            when 'output' then lots.output_tokens
            when 'web_search' then lots.web_searches
        end as quantity,
        case meters.meter
            when 'input' then lots.input_tokens
            when 'output' then lots.output_tokens
            when 'web_search' then lots.web_searches
        end as no_cache_quantity
    from lots
    inner join {{ ref('int_llm__meters') }} as meters
        on meters.meter in ('input', 'cache_read', 'cache_write', 'output', 'web_search')
    where lots.is_charged
),

used_meters as (
    select distinct
        lots.feature,
        meters.meter,
        meters.plain_meter,
        meters.part
    from quantities
    inner join lots on quantities.lot_key = lots.lot_key
    inner join {{ ref('int_llm__meters') }} as meters on quantities.meter = meters.meter
    where quantities.quantity > 0 or quantities.no_cache_quantity > 0
),

used_caches as (
    select distinct
        feature,
        response_cache
    from lots
    where response_cache in ('gateway_hit', 'hit', 'write')
),

-- Cost is taken apart into layers: every token at its plain price, then what each cache changes.
layers as (
    select
        feature,
        case when meter = plain_meter then 'plain' else meter end as layer,
        meter,
        plain_meter
    from used_meters
    where part not in ('response_hit', 'response_write')
    union all
    select
        used_meters.feature,
        caches.response_cache as layer,
        'response_' || caches.response_cache as meter,
        used_meters.plain_meter
    from used_meters
    inner join used_caches as caches on used_meters.feature = caches.feature
    where
        used_meters.meter = used_meters.plain_meter
        and (caches.response_cache = 'gateway_hit' or used_meters.part = 'output')
),

-- A layer's `units` are part of the `whole` that its plain meter would count with no cache.
layered as (
    select
        lots.lot_key,
        layers.layer,
        layers.plain_meter,
        coalesce(own.quantity, 0) as quantity,
        coalesce(plain.no_cache_quantity, 0) as whole,
        case
            when layers.layer in ('plain', lots.response_cache) then coalesce(plain.no_cache_quantity, 0)
            when layers.layer in ('gateway_hit', 'hit', 'write') or lots.response_cache = 'gateway_hit' then 0
            else coalesce(own.quantity, 0)
        end as units,
        case
            when layers.layer in ('plain', 'write') then own_price.unit_price
            when layers.layer = 'gateway_hit' then -plain_price.unit_price
            else own_price.unit_price - coalesce(plain_price.unit_price, 0)
        end as rate
    from lots
    inner join layers on lots.feature = layers.feature
    left join quantities as own on lots.lot_key = own.lot_key and layers.meter = own.meter
    left join quantities as plain on lots.lot_key = plain.lot_key and layers.plain_meter = plain.meter
    left join {{ ref('int_llm__unit_prices') }} as own_price
        on lots.price_key = own_price.price_key and layers.meter = own_price.meter
    left join {{ ref('int_llm__unit_prices') }} as plain_price
        on lots.price_key = plain_price.price_key and layers.plain_meter = plain_price.meter
),

variants as (
    select
        price_id,
        {{ llm_hash(['time_band', 'cache_mode', 'thinking_mode', 'min_prompt_tokens', 'min_output_tokens']) }}
            as variant_key,
        cast(min(coalesce(valid_from, timestamp '1900-01-01 00:00:00')) over (partition by price_series) as date)
            as starts_on,
        cast(max(coalesce(valid_to, timestamp '9999-01-01 00:00:00')) over (partition by price_series) as date)
            as ends_on
    from {{ ref('int_llm__prices') }}
),

paired as (
    select
        sides.period,
        sides.period_start,
        sides.is_previous,
        lots.*,
        variants.variant_key,
        -- When a provider brings in or drops a time band or a threshold, the calls have not moved.
        -- Their rows are then compared as one, so that the difference is price and not mix.
        max(variants.starts_on) over (partition by sides.period, sides.period_start, lots.feature, lots.product_key)
        > min(lots.first_day) over (partition by sides.period, sides.period_start, lots.feature, lots.product_key)
        or min(variants.ends_on) over (partition by sides.period, sides.period_start, lots.feature, lots.product_key)
        <= max(lots.last_day) over (partition by sides.period, sides.period_start, lots.feature, lots.product_key)
            as has_changed_variants
    from lots
    inner join {{ ref('int_llm__period_sides') }} as sides
        on lots.week_start = sides.week_start and lots.month_start = sides.month_start
    left join variants on lots.price_id = variants.price_id
)

select
    paired.period,
    paired.period_start,
    paired.is_previous,
    paired.feature,
    {{ llm_hash(['paired.product_key', 'case when not paired.has_changed_variants then paired.variant_key end']) }}
        as cell_key,
    paired.is_charged,
    cast(paired.calls as bigint) as calls,
    cast(paired.input_tokens + paired.output_tokens as bigint) as tokens,
    paired.cost,
    layered.layer,
    layered.plain_meter,
    cast(layered.quantity as bigint) as quantity,
    cast(layered.whole as bigint) as whole,
    cast(layered.units as bigint) as units,
    {{ llm_decimal('layered.rate', 22, 18) }} as rate
from paired
inner join layered on paired.lot_key = layered.lot_key
