{% set meters = llm_bridge_meters() %}
{% set pair = 'period, period_start, feature' %}
{% set cell = pair ~ ', provider, model, service_tier, region, is_charged, variant' %}
{% set sides = {'old': 'is_previous', 'new': 'not is_previous'} %}

-- Most ledgers use few of the meters, and the others need no rows.
with used_meters as (
    select meters.id
    from (
        select
            response_cache,
            {% for count in llm_usage_columns() %}
                sum({{ count }}) as {{ count }}{{ ',' if not loop.last }}
            {% endfor %}
        from {{ ref('int_llm__paired_usage') }}
        group by response_cache
    ) as usage
    cross join {{ llm_numbers(meters | length) }} as meters
    group by meters.id
    having sum({{ llm_meter_field(meters, 'units') }}) > 0
),

metered as (
    select
        usage.*,
        meters.id as meter,
        {% for field in ['units', 'whole', 'rate', 'is_plain_token'] %}
            {{ llm_meter_field(meters, field) }} as {{ field }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('int_llm__paired_usage') }} as usage
    cross join used_meters as meters
),

cells as (
    select
        {{ cell }},
        meter,
        {% for side, is_side in sides.items() %}
            {% for count in ['calls', 'units', 'whole'] %}
                cast({{ llm_count(count, where=is_side) }} as double) as {{ side }}_{{ count }},
            {% endfor %}
            case
                -- A biller's charge has no rates. Here it lies evenly on its tokens.
                when is_charged and is_plain_token then {{ llm_ratio(
                    llm_sum('cost', where=is_side), llm_count('input_tokens + output_tokens', where=is_side)
                ) }}
                else coalesce(
                    {{ llm_ratio(
                        'sum(' ~ llm_money('cast(units as decimal(15, 0)) * cast(rate as decimal(22, 18))')
                        ~ ') filter (where ' ~ is_side ~ ')',
                        llm_count('units', where=is_side),
                    ) }},
                    cast(max(rate) filter (where {{ is_side }}) as double)
                )
            end as {{ side }}_rate{{ ',' if not loop.last }}
        {% endfor %}
    from metered
    group by {{ cell }}, meter, is_plain_token
),

totalled as (
    select
        *,
        {% for side in sides %}
            {% for count in ['calls', 'units', 'whole'] %}
                sum({{ side }}_{{ count }}) over feature_meter as all_{{ side }}_{{ count }},
            {% endfor %}
        {% endfor %}
        coalesce(old_rate, new_rate, 0) as rate
    from cells
    window feature_meter as (partition by {{ pair }}, meter)
),

-- A cell that is new is measured against the whole feature.
usual as (
    select
        *,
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
        {{ pair }},
        {{ llm_steady_sum('new_whole - new_calls * usual_size') }} as size_in_cells,
        max(all_new_whole - all_new_calls * all_old_whole / all_old_calls) as size_in_feature,
        {{ llm_steady_sum('(new_whole - new_calls * usual_size) * usual_share * rate') }} as size_cost,
        {{ llm_steady_sum('new_units - new_whole * usual_share') }} as cache_in_cells,
        max(all_new_units - all_new_whole * all_old_units / nullif(all_old_whole, 0)) as cache_in_feature,
        {{ llm_steady_sum('(new_units - new_whole * usual_share) * rate') }} as cache_cost,
        {{ llm_steady_sum('new_units * (new_rate - rate)', where='not is_charged') }} as price_cost
    from usual
    group by {{ pair }}, meter
),

{% set components = {
    'fresh': 'input_tokens - cached_tokens - cache_write_tokens', 'read': 'cached_tokens',
    'written': 'cache_write_tokens', 'output': 'output_tokens', 'searches': 'web_searches',
} %}
charged_cells as (
    select
        {{ pair }},
        {% for side, is_side in sides.items() %}
            {% for name, units in components.items() %}
                cast({{ llm_count(units, where=is_side) }} as double) as {{ side }}_{{ name }},
            {% endfor %}
            cast({{ llm_count('input_tokens + output_tokens', where=is_side) }} as double) as {{ side }}_tokens,
            cast({{ llm_sum('cost', where=is_side) }} as double) as {{ side }}_cost{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('int_llm__paired_usage') }}
    where is_charged
    group by {{ cell }}
),

-- At any fixed rates, a charge grows no less than its slowest kind of token and no more than its
-- fastest. Only what lies outside that range is surely price.
{% set growths %}
    {% for name in components %}
        case when old_{{ name }} > 0 then new_{{ name }} / old_{{ name }} when new_{{ name }} > 0 then 1e18 end
        {{- ',' if not loop.last }}
    {% endfor %}
{% endset %}
charged_moves as (
    select
        {{ pair }},
        new_cost - old_cost * new_tokens / old_tokens as rate_cost,
        new_cost - greatest(old_cost * least({{ growths }}), least(new_cost, old_cost * greatest({{ growths }})))
            as price_cost,
        abs(new_output / new_tokens - old_output / old_tokens) < greatest(
            {% for name in ['read', 'written'] %}
                abs(
                    new_{{ name }} / nullif(new_tokens - new_output, 0)
                    - old_{{ name }} / nullif(old_tokens - old_output, 0)
                ),
            {% endfor %}
            0
        ) as is_cache_move
    from charged_cells
    where old_tokens > 0 and new_tokens > 0
),

effects as (
    select
        {{ pair }},
        -- Calls that move take their size and their cache hits along, which changes the cells'
        -- averages and not the feature's. So a change in the cells counts as far as both show it.
        {% for cause in ['size', 'cache'] %}
            {{ cause }}_cost * case
                when abs({{ cause }}_in_cells) < 0.001 then 0
                else greatest(0, least(1, {{ cause }}_in_feature / {{ cause }}_in_cells))
            end as {{ cause }}_effect,
        {% endfor %}
        price_cost as price_effect
    from moves
    union all
    select
        {{ pair }},
        case when not is_cache_move then rate_cost - price_cost end as size_effect,
        case when is_cache_move then rate_cost - price_cost end as cache_effect,
        price_cost as price_effect
    from charged_moves
)

select
    {{ pair }},
    {% for cause in ['size', 'cache', 'price'] %}
        {{ llm_steady_sum(cause ~ '_effect') }} as {{ cause }}_effect{{ ',' if not loop.last }}
    {% endfor %}
from effects
group by {{ pair }}
