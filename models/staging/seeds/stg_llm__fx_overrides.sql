with written as (
    {{ llm_seed_texts('llm_fx_overrides', '
        from_currency, to_currency, rate, valid_from, valid_to, as_of, source
    ') }}
),

typed as (
    select
        *,
        {{ llm_read_currency('from_currency_text') }} as from_currency,
        {{ llm_read_currency('to_currency_text') }} as to_currency,
        {{ llm_read_rate('rate_text') }} as rate,
        {{ llm_read_date('valid_from_text') }} as valid_from,
        {{ llm_read_date('valid_to_text') }} as valid_to,
        {{ llm_read_date('as_of_text') }} as as_of,
        source_text as source
    from written
)

select
    from_currency,
    to_currency,
    rate,
    valid_from,
    valid_to,
    as_of,
    source,
    source_file,
    row_text,
    case
        when from_currency_text is null then 'from_currency is blank'
        when to_currency_text is null then 'to_currency is blank'
        when rate_text is null then 'rate is blank'
        {{ llm_when_unread('from_currency', 'currency') }}
        {{ llm_when_unread('to_currency', 'currency') }}
        {{ llm_when_unread('rate', 'a rate between one millionth and a million') }}
        {{ llm_when_unread('valid_from', 'date') }}
        {{ llm_when_unread('valid_to', 'date') }}
        {{ llm_when_unread('as_of', 'date') }}
        when valid_to <= valid_from then 'valid_to is not after valid_from'
    end as problem
from typed
