with daily as (
    select
        {{ llm_start_of('month', 'used.call_date') }} as month_start,
        used.*,
        used.prompt_cache_owner = 'own' and used.cost_basis = 'priced'
        and coalesce(used.response_cache, '') <> 'gateway_hit' as has_own_prompt_cache,
        used.cache_write_cost - {{ llm_times('used.cache_write_tokens', 'rates.input_rate') }} as prompt_premium
    from {{ ref('int_llm__usage_daily') }} as used
    inner join {{ ref('int_llm__rates') }} as rates on used.rate_key = rates.rate_key
),

own_prompt_caches as (
    select
        month_start,
        {{ llm_sum('prompt_cache_saving', where='has_own_prompt_cache') }} as prompt_saving,
        {{ llm_sum('prompt_premium', where='has_own_prompt_cache') }} as prompt_premium,
        sum(case when has_own_prompt_cache then cached_tokens else 0 end) as prompt_hits,
        sum(case when has_own_prompt_cache then input_tokens - cached_tokens else 0 end) as prompt_misses,
        {{ llm_sum('response_write_cost') }} as response_premium
    from daily
    group by month_start
),

months as (
    select
        own.*,
        monthly.saving,
        monthly.cumulative_saving,
        monthly.cumulative_investment,
        monthly.is_complete,
        {{ llm_ratio('own.prompt_hits', 'own.prompt_hits + own.prompt_misses') }} as prompt_hit_rate,
        monthly.response_hit_rate,
        monthly.saving - own.prompt_saving as response_saving,
        monthly.response_hit_tokens as response_hits,
        monthly.output_tokens - monthly.response_hit_tokens as response_misses
    from {{ ref('rpt_llm__monthly') }} as monthly
    inner join own_prompt_caches as own on monthly.month_start = own.month_start
),

-- The part of the hits that is lost: down to 50%, or half of them where the rate is no higher.
losses as (
    select
        *,
        case when prompt_hit_rate > 0.5 then 1 - 0.5 / prompt_hit_rate else 0.5 end as prompt_loss,
        case when response_hit_rate > 0.5 then 1 - 0.5 / response_hit_rate else 0.5 end as response_loss
    from months
),

-- Each hit that is lost becomes a miss. It gives up what it gained, which is the saving before write
-- premiums, and it pays a write premium as often as this month's misses did.
shortfalls as (
    select
        *,
        prompt_loss * (
            {{ llm_double('prompt_saving + prompt_premium') }}
            + prompt_premium * coalesce({{ llm_ratio('prompt_hits', 'prompt_misses') }}, 0)
        ) as prompt_shortfall,
        response_loss * (
            {{ llm_double('response_saving + response_premium') }}
            + response_premium * coalesce({{ llm_ratio('response_hits', 'response_misses') }}, 0)
        ) as response_shortfall
    from losses
),

scenarios as (
    select
        month_start,
        'as_it_is' as scenario,
        prompt_hit_rate,
        response_hit_rate,
        saving
    from months
    union all
    select
        month_start,
        'hit_rate_falls' as scenario,
        prompt_hit_rate * (1 - prompt_loss) as prompt_hit_rate,
        response_hit_rate * (1 - response_loss) as response_hit_rate,
        saving - {{ llm_rounded('prompt_shortfall + response_shortfall') }} as saving
    from shortfalls
    union all
    select
        month_start,
        'volume_halves' as scenario,
        prompt_hit_rate,
        response_hit_rate,
        {{ llm_per('saving', 2) }} as saving
    from months
),

accumulated as (
    select
        scenarios.*,
        months.is_complete,
        months.cumulative_investment,
        months.cumulative_saving - months.saving + scenarios.saving as cumulative_saving
    from scenarios
    inner join months on scenarios.month_start = months.month_start
)

select
    month_start,
    scenario,
    prompt_hit_rate,
    response_hit_rate,
    {{ llm_money('saving') }} as saving,
    {{ llm_ratio('cumulative_saving', 'cumulative_investment') }} as payback_progress,
    case
        when cumulative_saving >= cumulative_investment then 0
        when is_complete and saving > 0 then {{ llm_ratio('cumulative_investment - cumulative_saving', 'saving') }}
    end as months_to_payback
from accumulated
