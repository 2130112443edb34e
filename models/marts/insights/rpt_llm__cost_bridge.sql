{% set causes = ['volume', 'size', 'mix', 'cache', 'price'] %}

with paired as (
    select
        sides.period,
        {{ llm_compared_start(llm_start_of('week', 'cost_date'), llm_start_of('month', 'cost_date')) }}
            as period_start,
        costs.feature,
        {% for side, is_side in {'previous_': 'is_previous', '': 'not is_previous'}.items() %}
            {{ llm_sum('costs.cost', where=is_side) }} as {{ side }}cost,
            {{ llm_sum('costs.cost', where=is_side ~ " and cost_source = 'calls'") }} as {{ side }}call_cost,
            {{ llm_count('costs.calls', where=is_side) }} as {{ side }}calls{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('fct_llm__costs') }} as costs
    cross join {{ llm_period_sides() }}
    group by all
),

-- Volume comes first, at the previous cost of a call. What is then left of the calls' change,
-- once size, cache and price are taken out, is their move between cells.
estimated as (
    select
        paired.*,
        run.today,
        cast(paired.call_cost as double) - cast(paired.previous_call_cost as double) * coalesce(
            {{ llm_ratio('paired.calls', 'paired.previous_calls') }}, 0
        ) as change_per_call,
        {% for cause in ['size', 'cache', 'price'] %}
            coalesce(effects.{{ cause }}_effect, 0) as {{ cause }}_estimate,
        {% endfor %}
        paired.previous_calls > 0 and paired.calls > 0 as goes_on
    from paired
    inner join {{ ref('int_llm__gate') }} as run on paired.period_start <= run.today
    left join {{ ref('int_llm__call_effects') }} as effects
        on paired.period = effects.period
        and paired.period_start = effects.period_start
        and paired.feature = effects.feature
),

completed as (
    select
        *,
        cast(call_cost - previous_call_cost as double) - change_per_call as volume_estimate,
        change_per_call - size_estimate - cache_estimate - price_estimate as mix_estimate,
        cast(call_cost + previous_call_cost as double) * 1e-13 as float_noise
    from estimated
),

rounded as (
    select
        *,
        {% for cause in causes %}
            case
                when not goes_on then {{ llm_money('call_cost - previous_call_cost' if cause == 'volume' else 0) }}
                when abs({{ cause }}_estimate) <= float_noise then {{ llm_money(0) }}
                else {{ llm_rounded(cause ~ '_estimate') }}
            end as {{ cause }}_effect{{ ',' if not loop.last }}
        {% endfor %}
    from completed
)

select
    period,
    period_start,
    feature,
    previous_cost,
    {{ causes | join('_effect, ') }}_effect,
    {{ llm_money('cost - previous_cost - ' ~ llm_money(causes | join('_effect + ') ~ '_effect')) }} as other_effect,
    cost,
    previous_calls,
    calls,
    case when period = 'week' then period_start + 6 else last_day(period_start) end <= today as is_complete
from rounded
