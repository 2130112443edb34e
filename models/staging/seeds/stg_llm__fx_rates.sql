with written as (
    {{ llm_seed_texts('llm_fx_rates', 'currency, per_eur, valid_from, valid_to, as_of, source') }}
),

typed as (
    select
        *,
        {{ llm_read_currency('currency_text') }} as currency,
        {{ llm_read_rate('per_eur_text') }} as per_eur,
        {{ llm_read_date('valid_from_text') }} as valid_from,
        {{ llm_read_date('valid_to_text') }} as valid_to,
        {{ llm_read_date('as_of_text') }} as as_of,
        source_text as source
    from written
)

select
    currency,
    per_eur,
    valid_from,
    valid_to,
    as_of,
    source,
    source_file,
    row_text,
    case
        when currency_text is null then 'currency is blank'
        when per_eur_text is null then 'per_eur is blank'
        {{ llm_when_unread('currency', 'currency') }}
        {{ llm_when_unread('per_eur', 'a rate between one millionth and a million') }}
        {{ llm_when_unread('valid_from', 'date') }}
        {{ llm_when_unread('valid_to', 'date') }}
        {{ llm_when_unread('as_of', 'date') }}
        when valid_to <= valid_from then 'valid_to is not after valid_from'
    end as problem
from typed
