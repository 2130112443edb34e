select
    part_id,
    stored_in,
    shape,
    source_file,
    last_seen,
    digest,
    row_date,
    row_count,
    first_at,
    first_row,
    last_row,
    fingerprint
from {{ llm_archive('parts') }} as archived
