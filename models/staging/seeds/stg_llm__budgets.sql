with written as (
    {{ llm_seed_texts('llm_budgets', 'scope, name, monthly_amount, valid_from, valid_to') }}
),

typed as (
    select
        *,
        case when lower(scope_text) in ('total', 'team', 'biz_line', 'feature', 'model') then lower(scope_text) end
            as scope,
        name_text as name,
        {{ llm_read_amount('monthly_amount_text') }} as monthly_amount,
        {{ llm_read_date('valid_from_text') }} as valid_from,
        {{ llm_read_date('valid_to_text') }} as valid_to
    from written
)

select
    scope,
    name,
    monthly_amount,
    valid_from,
    valid_to,
    source_file,
    row_text,
    case
        when scope_text is null then 'scope is blank'
        when monthly_amount_text is null then 'monthly_amount is blank'
        {{ llm_when_unread('scope', 'one of total, team, biz_line, feature, model') }}
        {{ llm_when_unread('monthly_amount', 'amount') }}
        {{ llm_when_unread('valid_from', 'date') }}
        {{ llm_when_unread('valid_to', 'date') }}
        when valid_to <= valid_from then 'valid_to is not after valid_from'
    end as problem
from typed
