{% set parts = ['input', 'output', 'cache_read', 'cache_write', 'response_hit', 'response_write', 'search'] %}
{% set in_prompt = ['input', 'cache_read', 'cache_write'] %}

-- Tokens are summed first and multiplied last, which is exact and touches each call only once.
with summed as (
    select
        bill_date,
        rate_key,
        kind_key,
        logged_cost is not null as has_logged_cost,
        team,
        biz_line,
        feature,
        response_cache,
        cache_owner,
        count(*) as row_count,
        {% for count in ['calls'] + llm_usage_columns() %}
            {{ llm_count(count) }} as {{ count }},
        {% endfor %}
        {{ llm_count('calls', where=llm_lacks_usage()) }} as calls_without_usage,
        {{ llm_money('sum(logged_cost)') }} as logged_cost,
        {{ llm_money('sum(native_charged_cost)') }} as native_charged_cost,
        {{ llm_money('sum(charged_cost)') }} as charged_cost
    from {{ ref('int_llm__calls') }}
    -- A zone moves a call by up to two dates.
    where {{ llm_is_due('logged_at', days_before=2) }}
    group by all
),

priced as (
    select
        rates.call_date,
        summed.*,
        rates.provider,
        rates.model,
        rates.service_tier,
        rates.region,
        rates.time_band,
        rates.price_id,
        rates.price_currency,
        coalesce(summed.cache_owner, rates.default_cache_owner) as prompt_cache_owner,
        {{ llm_cost() }} as cost,
        {% for part in parts %}
            {{ llm_cost([part]) }} as {{ part }}_cost,
        {% endfor %}
        {{ llm_no_cache_cost() }} as no_cache_cost,
        {{ llm_no_cache_cost(['input']) }} as no_cache_prompt_cost,
        -- Reconciliation compares in the price's own currency.
        {{ llm_cost(prefix='native_', charged='native_charged_cost') }} as native_cost,
        {{ llm_cost(in_prompt, prefix='native_') }} as native_prompt_cost,
        {{ llm_cost(['search'], prefix='native_') }} as native_search_cost
    from summed
    inner join {{ ref('int_llm__rates') }} as rates on summed.rate_key = rates.rate_key
),

split as (
    select
        *,
        {{ llm_money("case
            when prompt_cache_owner = 'platform' and response_cache is distinct from 'gateway_hit'
                then no_cache_prompt_cost - input_cost - cache_read_cost - cache_write_cost
            else 0
        end") }} as platform_saving
    from priced
)

select
    *,
    {{ llm_money('no_cache_cost - cost - platform_saving') }} as saving
from split
