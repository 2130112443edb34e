with summed as (
    select
        usage.usage_key,
        -- One charge that is unknown makes the sum unknown.
        count(charges.cost) = count(charges.meter) as is_priced,
        count(charges.no_cache_cost) = count(charges.meter) as is_priced_with_no_cache,
        {{ llm_sum('charges.cost') }} as cost,
        {{ llm_sum('charges.cost', where="charges.part = 'input'") }} as input_cost,
        {{ llm_sum('charges.cost', where="charges.part = 'cache_read'") }} as cache_read_cost,
        {{ llm_sum('charges.cost', where="charges.part = 'cache_write'") }} as cache_write_cost,
        {{ llm_sum('charges.cost', where="charges.part = 'output'") }} as output_cost,
        {{ llm_sum('charges.cost', where="charges.part = 'response_hit'") }} as response_hit_cost,
        {{ llm_sum('charges.cost', where="charges.part = 'response_write'") }} as response_write_cost,
        {{ llm_sum('charges.cost', where="charges.part = 'search'") }} as search_cost,
        {{ llm_sum('charges.no_cache_cost') }} as no_cache_cost,
        {{ llm_sum('charges.no_cache_cost', where="charges.part = 'input'") }} as no_cache_prompt_cost,
        {{ llm_sum('charges.native_cost') }} as native_cost,
        {{ llm_sum('charges.native_cost', where="charges.part in ('input', 'cache_read', 'cache_write')") }}
            as native_prompt_cost,
        {{ llm_sum('charges.native_cost', where="charges.part = 'search'") }} as native_search_cost
    from {{ ref('int_llm__metered_days') }} as usage
    left join {{ ref('int_llm__charges') }} as charges on usage.usage_key = charges.usage_key
    group by usage.usage_key
),

priced as (
    select
        usage.usage_key,
        usage.call_date,
        usage.bill_date,
        usage.rate_key,
        rates.kind_key,
        usage.team,
        usage.biz_line,
        usage.feature,
        usage.is_shared,
        usage.response_cache,
        usage.cache_owner,
        coalesce(usage.cache_owner, rates.default_cache_owner) as prompt_cache_owner,
        rates.provider,
        rates.model,
        rates.service_tier,
        rates.region,
        rates.time_band,
        rates.cost_basis,
        rates.price_id,
        rates.price_currency,
        usage.row_count,
        usage.calls,
        usage.calls_without_usage,
        usage.input_tokens,
        usage.cached_tokens,
        usage.cache_write_tokens,
        usage.output_tokens,
        usage.web_searches,
        usage.has_logged_cost,
        usage.logged_cost,
        usage.native_charged_cost,
        usage.charged_cost,
        case when summed.is_priced then summed.cost end as cost,
        summed.input_cost,
        summed.cache_read_cost,
        summed.cache_write_cost,
        summed.output_cost,
        summed.response_hit_cost,
        summed.response_write_cost,
        summed.search_cost,
        case when summed.is_priced_with_no_cache then summed.no_cache_cost end as no_cache_cost,
        summed.no_cache_prompt_cost,
        summed.native_cost,
        summed.native_prompt_cost,
        summed.native_search_cost,
        -- What the prompt cache saved, less the premium for writing to it.
        {{ llm_money('no_cache_prompt_cost - input_cost - cache_read_cost - cache_write_cost') }}
            as prompt_cache_saving
    from {{ ref('int_llm__metered_days') }} as usage
    inner join summed on usage.usage_key = summed.usage_key
    inner join {{ ref('int_llm__rates') }} as rates on usage.rate_key = rates.rate_key
),

-- An automatic cache saves money with no effort of yours, so its saving is the platform's.
split as (
    select
        *,
        case
            when prompt_cache_owner = 'platform' and coalesce(response_cache, '') <> 'gateway_hit'
                then prompt_cache_saving
            else 0
        end as platform_saving
    from priced
)

select
    *,
    {{ llm_money('no_cache_cost - cost - platform_saving') }} as saving
from split
