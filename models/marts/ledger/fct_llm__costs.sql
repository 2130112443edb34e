select
    cost_date,
    team,
    biz_line,
    feature,
    provider,
    model,
    cost_source,
    allocation,
    driver,
    direct_cost,
    cost,
    calls,
    tokens
from {{ ref('int_llm__costs') }}
