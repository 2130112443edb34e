with written as (
    {{ llm_seed_texts('llm_cache_investments', 'date, amount, description') }}
),

typed as (
    select
        *,
        {{ llm_read_date('date_text') }} as date,
        {{ llm_read_amount('amount_text') }} as amount,
        description_text as description
    from written
)

select
    date,
    amount,
    description,
    source_file,
    row_text,
    case
        when date_text is null then 'date is blank'
        when amount_text is null then 'amount is blank'
        {{ llm_when_unread('date', 'date') }}
        {{ llm_when_unread('amount', 'amount') }}
    end as problem
from typed
