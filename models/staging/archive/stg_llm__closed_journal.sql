select
    posting_month,
    service_month,
    entry_kind,
    team,
    feature,
    provider,
    model,
    allocation,
    {{ llm_money('amount') }} as amount
from {{ llm_archive('journal') }} as archived
