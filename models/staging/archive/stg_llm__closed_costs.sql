select
    part_id,
    row_key,
    source_file,
    source_row,
    problem,
    cost_date,
    amount,
    currency,
    {{ llm_screened('feature') }} as feature,
    {{ llm_screened('team') }} as team,
    provider,
    description
from {{ llm_archive('costs') }} as archived
