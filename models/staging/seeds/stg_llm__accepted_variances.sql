with written as (
    {{ llm_seed_texts('llm_accepted_variances', 'month, provider, model, amount, reason, approved_by') }}
),

typed as (
    select
        *,
        {{ llm_read_month('month_text') }} as month,
        lower(provider_text) as provider,
        lower(model_text) as model,
        {{ llm_read_amount('amount_text') }} as amount,
        reason_text as reason,
        approved_by_text as approved_by
    from written
)

select
    month,
    provider,
    model,
    amount,
    reason,
    approved_by,
    source_file,
    row_text,
    case
        when month_text is null then 'month is blank'
        when provider_text is null then 'provider is blank'
        when amount_text is null then 'amount is blank'
        {{ llm_when_unread('month', 'a month such as 2026-08') }}
        {{ llm_when_unread('amount', 'amount') }}
    end as problem
from typed
