select
    part_id,
    row_key,
    source_file,
    source_row,
    problem,
    cost_date,
    amount,
    currency,
    feature,
    team,
    provider,
    description
from {{ llm_archive('costs') }} as archived
