-- int_llm__paired_usage says what a cell and a layer are. Here "old" is the period before.
with sides as (
    select
        period,
        period_start,
        feature,
        cell_key,
        is_charged,
        layer,
        plain_meter,
        is_previous,
        {{ llm_double('sum(calls)') }} as calls,
        {{ llm_double('sum(tokens)') }} as tokens,
        {{ llm_double('sum(quantity)') }} as quantity,
        {{ llm_double('sum(whole)') }} as whole,
        {{ llm_double('sum(units)') }} as units,
        {{ llm_double('sum(case when is_charged then cost end)') }} as charge,
        -- The mean rate of the units or, with no units, the rate that they would have had.
        case
            when min(rate) = max(rate) or sum(units) = 0 then {{ llm_double('max(rate)') }}
            else {{ llm_ratio(llm_sum(llm_times('units', 'rate')), 'sum(units)') }}
        end as rate
    from {{ ref('int_llm__paired_usage') }}
    group by period, period_start, feature, cell_key, is_charged, layer, plain_meter, is_previous
),

-- A biller's charge has no rates. Here it lies evenly on its tokens.
rated as (
    select
        *,
        case
            when is_charged and layer = 'plain' and plain_meter <> 'web_search' then charge / nullif(tokens, 0)
            else rate
        end as side_rate
    from sides
),

cells as (
    select
        period,
        period_start,
        feature,
        cell_key,
        is_charged,
        layer,
        plain_meter,
        sum(case when is_previous then calls else 0 end) as old_calls,
        sum(case when is_previous then tokens else 0 end) as old_tokens,
        sum(case when is_previous then quantity else 0 end) as old_quantity,
        sum(case when is_previous then whole else 0 end) as old_whole,
        sum(case when is_previous then units else 0 end) as old_units,
        max(case when is_previous then charge end) as old_charge,
        max(case when is_previous then side_rate end) as old_rate,
        sum(case when not is_previous then calls else 0 end) as new_calls,
        sum(case when not is_previous then tokens else 0 end) as new_tokens,
        sum(case when not is_previous then quantity else 0 end) as new_quantity,
        sum(case when not is_previous then whole else 0 end) as new_whole,
        sum(case when not is_previous then units else 0 end) as new_units,
        max(case when not is_previous then charge end) as new_charge,
        max(case when not is_previous then side_rate end) as new_rate
    from rated
    group by period, period_start, feature, cell_key, is_charged, layer, plain_meter
),

totalled as (
    select
        *,
        sum(old_calls) over (partition by period, period_start, feature, layer, plain_meter) as all_old_calls,
        sum(old_whole) over (partition by period, period_start, feature, layer, plain_meter) as all_old_whole,
        sum(old_units) over (partition by period, period_start, feature, layer, plain_meter) as all_old_units,
        sum(new_calls) over (partition by period, period_start, feature, layer, plain_meter) as all_new_calls,
        sum(new_whole) over (partition by period, period_start, feature, layer, plain_meter) as all_new_whole,
        sum(new_units) over (partition by period, period_start, feature, layer, plain_meter) as all_new_units
    from cells
),

-- A cell that is new is measured against the whole feature.
usual as (
    select
        *,
        coalesce(old_rate, new_rate, 0) as rate,
        coalesce(old_whole / nullif(old_calls, 0), all_old_whole / all_old_calls) as usual_size,
        coalesce(
            old_units / nullif(old_whole, 0),
            all_old_units / nullif(all_old_whole, 0),
            new_units / nullif(new_whole, 0),
            0
        ) as usual_share
    from totalled
    where all_old_calls > 0 and all_new_calls > 0 and all_old_units + all_new_units > 0
),

moves as (
    select
        period,
        period_start,
        feature,
        {{ llm_steady_sum('new_whole - new_calls * usual_size') }} as size_in_cells,
        max(all_new_whole - all_new_calls * all_old_whole / all_old_calls) as size_in_feature,
        {{ llm_steady_sum('(new_whole - new_calls * usual_size) * usual_share * rate') }} as size_cost,
        {{ llm_steady_sum('new_units - new_whole * usual_share') }} as cache_in_cells,
        max(all_new_units - all_new_whole * all_old_units / nullif(all_old_whole, 0)) as cache_in_feature,
        {{ llm_steady_sum('(new_units - new_whole * usual_share) * rate') }} as cache_cost,
        {{ llm_steady_sum('new_units * (new_rate - rate)', where='not is_charged') }} as price_cost
    from usual
    group by period, period_start, feature, layer, plain_meter
),

-- How each kind of token in a biller's charge grew, and how far its share of the tokens moved.
charged_meters as (
    select
        *,
        case when old_quantity > 0 then new_quantity / old_quantity when new_quantity > 0 then 1e18 end as growth,
        case
            when layer = 'plain' and plain_meter = 'output' then abs(new_whole / new_tokens - old_whole / old_tokens)
        end as output_move,
        case
            when layer in ('cache_read', 'cache_write')
                then abs(new_quantity / nullif(new_whole, 0) - old_quantity / nullif(old_whole, 0))
        end as cache_move
    from cells
    where is_charged and old_tokens > 0 and new_tokens > 0
),

-- At any fixed rates, a charge grows no less than its slowest kind of token and no more than its
-- fastest. Only what lies outside that range is surely price.
charged_moves as (
    select
        period,
        period_start,
        feature,
        max(new_charge - old_charge * new_tokens / old_tokens) as rate_cost,
        new_charge - greatest(old_charge * min(growth), least(new_charge, old_charge * max(growth))) as price_cost,
        coalesce(max(output_move), 0) < coalesce(max(cache_move), 0) as is_cache_move
    from charged_meters
    group by period, period_start, feature, cell_key, old_charge, new_charge
),

effects as (
    select
        period,
        period_start,
        feature,
        -- Calls that move take their size and their cache hits along, which changes the cells'
        -- averages and not the feature's. So a change in the cells counts as far as both show it.
        size_cost * case
            when abs(size_in_cells) < 0.001 then 0
            else greatest(0, least(1, size_in_feature / size_in_cells))
        end as size_effect,
        cache_cost * case
            when abs(cache_in_cells) < 0.001 then 0
            else greatest(0, least(1, coalesce(cache_in_feature / cache_in_cells, 1)))
        end as cache_effect,
        price_cost as price_effect
    from moves
    union all
    select
        period,
        period_start,
        feature,
        case when not is_cache_move then rate_cost - price_cost end as size_effect,
        case when is_cache_move then rate_cost - price_cost end as cache_effect,
        price_cost as price_effect
    from charged_moves
)

select
    period,
    period_start,
    feature,
    {{ llm_steady_sum('size_effect') }} as size_effect,
    {{ llm_steady_sum('cache_effect') }} as cache_effect,
    {{ llm_steady_sum('price_effect') }} as price_effect
from effects
group by period, period_start, feature
