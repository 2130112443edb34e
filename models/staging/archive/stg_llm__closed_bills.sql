select
    part_id,
    row_key,
    source_file,
    source_row,
    problem,
    provider,
    model,
    period,
    period_start,
    timezone,
    amount,
    currency,
    input_tokens,
    output_tokens
from {{ llm_archive('bills') }} as archived
