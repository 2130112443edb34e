with stretches as (
    select
        {{ llm_start_of('week', 'cost_date') }} as week_start,
        {{ llm_start_of('month', 'cost_date') }} as month_start,
        feature,
        {{ llm_sum('cost') }} as cost,
        {{ llm_sum('cost', where="cost_source = 'calls'") }} as call_cost,
        sum(calls) as calls
    from {{ ref('int_llm__costs') }}
    group by {{ llm_start_of('week', 'cost_date') }}, {{ llm_start_of('month', 'cost_date') }}, feature
),

paired as (
    select
        sides.period,
        sides.period_start,
        stretches.feature,
        {{ llm_sum('stretches.cost', where='sides.is_previous') }} as previous_cost,
        {{ llm_sum('stretches.call_cost', where='sides.is_previous') }} as previous_call_cost,
        cast(sum(case when sides.is_previous then stretches.calls else 0 end) as bigint) as previous_calls,
        {{ llm_sum('stretches.cost', where='not sides.is_previous') }} as cost,
        {{ llm_sum('stretches.call_cost', where='not sides.is_previous') }} as call_cost,
        cast(sum(case when not sides.is_previous then stretches.calls else 0 end) as bigint) as calls
    from stretches
    inner join {{ ref('int_llm__period_sides') }} as sides
        on stretches.week_start = sides.week_start and stretches.month_start = sides.month_start
    group by sides.period, sides.period_start, stretches.feature
),

estimated as (
    select
        paired.*,
        paired.previous_calls > 0 and paired.calls > 0 as goes_on,
        -- The change in the calls' cost that their number does not explain.
        {{ llm_double('paired.call_cost') }}
        - {{ llm_double('paired.previous_call_cost') }}
        * coalesce({{ llm_ratio('paired.calls', 'paired.previous_calls') }}, 0) as unexplained,
        coalesce(effects.size_effect, 0) as size_estimate,
        coalesce(effects.cache_effect, 0) as cache_estimate,
        coalesce(effects.price_effect, 0) as price_estimate
    from paired
    left join {{ ref('int_llm__call_effects') }} as effects
        on paired.period = effects.period
        and paired.period_start = effects.period_start
        and paired.feature = effects.feature
),

-- Volume comes first, at the previous cost of a call. What is then left of the calls' change,
-- once size, cache and price are taken out, is their move between cells.
completed as (
    select
        *,
        {{ llm_double('call_cost - previous_call_cost') }} - unexplained as volume_estimate,
        unexplained - size_estimate - cache_estimate - price_estimate as mix_estimate,
        {{ llm_double('call_cost + previous_call_cost') }} * 1e-13 as float_noise
    from estimated
),

-- A feature that starts or stops is all volume.
denoised as (
    select
        *,
        case when goes_on and abs(volume_estimate) > float_noise then volume_estimate else 0 end as by_volume,
        case when goes_on and abs(size_estimate) > float_noise then size_estimate else 0 end as by_size,
        case when goes_on and abs(mix_estimate) > float_noise then mix_estimate else 0 end as by_mix,
        case when goes_on and abs(cache_estimate) > float_noise then cache_estimate else 0 end as by_cache,
        case when goes_on and abs(price_estimate) > float_noise then price_estimate else 0 end as by_price
    from completed
),

rounded as (
    select
        *,
        case when goes_on then {{ llm_rounded('by_volume') }} else {{ llm_money('call_cost - previous_call_cost') }} end
            as volume_effect,
        {{ llm_rounded('by_size') }} as size_effect,
        {{ llm_rounded('by_mix') }} as mix_effect,
        {{ llm_rounded('by_cache') }} as cache_effect,
        {{ llm_rounded('by_price') }} as price_effect
    from denoised
),

explained as (
    select
        *,
        {{ llm_money('volume_effect + size_effect + mix_effect + cache_effect + price_effect') }} as all_effects,
        case when period = 'week' then period_start + 6 else {{ llm_month_end('period_start') }} end as period_end
    from rounded
)

select
    explained.period,
    explained.period_start,
    explained.feature,
    explained.previous_cost,
    explained.volume_effect,
    explained.size_effect,
    explained.mix_effect,
    explained.cache_effect,
    explained.price_effect,
    {{ llm_money('explained.cost - explained.previous_cost - explained.all_effects') }} as other_effect,
    explained.cost,
    explained.previous_calls,
    explained.calls,
    explained.period_end <= run.today as is_complete
from explained
cross join {{ ref('int_llm__gate') }} as run
