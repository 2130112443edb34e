with written as (
    {{ llm_seed_texts('llm_provider_terms', '
        provider, price_currency, discount_rate, cache_owner, valid_from, valid_to
    ') }}
),

typed as (
    select
        *,
        lower(provider_text) as provider,
        {{ llm_read_currency('price_currency_text') }} as price_currency,
        {{ llm_read_exact('discount_rate_text', 5, 4, 1) }} as discount_rate,
        case when lower(cache_owner_text) in ('own', 'platform') then lower(cache_owner_text) end as cache_owner,
        {{ llm_read_date('valid_from_text') }} as valid_from,
        {{ llm_read_date('valid_to_text') }} as valid_to
    from written
),

checked as (
    select
        provider,
        price_currency,
        discount_rate,
        cache_owner,
        valid_from,
        valid_to,
        source_file,
        row_text,
        case
            when provider_text is null then 'provider is blank'
            {{ llm_when_unread('price_currency', 'currency') }}
            {{ llm_when_unread('discount_rate', 'a fraction such as 0.15, with at most 4 decimals') }}
            {{ llm_when_unread('cache_owner', 'one of own, platform') }}
            {{ llm_when_unread('valid_from', 'date') }}
            {{ llm_when_unread('valid_to', 'date') }}
            when valid_to <= valid_from then 'valid_to is not after valid_from'
        end as problem
    from typed
)

select
    coalesce(spellings.provider, checked.provider) as provider,
    checked.price_currency,
    checked.discount_rate,
    checked.cache_owner,
    checked.valid_from,
    checked.valid_to,
    checked.source_file,
    checked.row_text,
    checked.problem
from checked
left join {{ ref('stg_llm__provider_aliases') }} as spellings on checked.provider = spellings.alias
