{{ config(materialized='view') }}

select
    calls.request_id,
    calls.called_at,
    calls.call_date,
    rates.provider,
    rates.model,
    calls.{{ llm_tag_columns() | reject('eq', 'api_key') | join(', calls.') }},
    -- A log may hold the secret where it should hold the key's name.
    case
        when {{ llm_matches('calls.api_key', '(sk[-_]|xai-|gsk_|pplx-|AIza|ABSK|eyJ|Bearer ).{20,}') }}
            then left(calls.api_key, 7) || '...' || right(calls.api_key, 4)
        else calls.api_key
    end as api_key,
    calls.calls,
    calls.{{ llm_usage_columns() | join(', calls.') }},
    rates.service_tier,
    rates.region,
    rates.time_band,
    calls.status,
    calls.response_cache,
    coalesce(calls.cache_owner, rates.default_cache_owner) as cache_owner,
    {{ llm_cost() }} as cost,
    {{ llm_no_cache_cost() }} as no_cache_cost,
    {{ llm_convert('calls.logged_cost', 'rates.dollar_fx_rate') }} as logged_cost,
    rates.price_id,
    rates.price_currency,
    rates.discount_rate,
    rates.fx_rate,
    rates.fx_source,
    rates.price_as_of,
    rates.price_source,
    calls.source_file,
    calls.source_row
from {{ ref('int_llm__calls') }} as calls
inner join {{ ref('int_llm__rates') }} as rates on calls.rate_key = rates.rate_key
