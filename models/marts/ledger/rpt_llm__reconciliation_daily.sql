select
    bill_date,
    period,
    provider,
    model,
    billed_cost,
    ledger_cost,
    {{ llm_money('ledger_cost - billed_cost') }} as variance
from {{ ref('int_llm__bill_comparison') }}
where is_covered
