{{ config(materialized='view') }}

select
    calls.request_id,
    calls.called_at,
    calls.call_date,
    rates.provider,
    rates.model,
    calls.{{ llm_tag_columns() | join(', calls.') }},
    calls.calls,
    calls.{{ llm_usage_columns() | join(', calls.') }},
    rates.service_tier,
    rates.region,
    rates.time_band,
    calls.status,
    calls.response_cache,
    coalesce(calls.cache_owner, rates.default_cache_owner) as cache_owner,
    {{ llm_cost() }} as cost,
    calls.cost_basis,
    {{ llm_no_cache_cost() }} as no_cache_cost,
    {{ llm_convert('calls.logged_cost', 'rates.dollar_fx_rate') }} as logged_cost,
    rates.price_id,
    rates.price_currency,
    rates.discount_rate,
    rates.fx_rate,
    rates.fx_source,
    rates.price_as_of,
    case when calls.cost_basis = 'logged' then 'reckoned by the logger' else rates.price_source end as price_source,
    calls.source_file,
    calls.source_row
from {{ ref('int_llm__calls') }} as calls
inner join {{ ref('int_llm__rates') }} as rates on calls.rate_key = rates.rate_key
