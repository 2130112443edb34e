-- This reads the findings and not the gate, so it is built when the gate fails.
select
    kind,
    severity,
    source_file,
    detail,
    row_count
from {{ ref('int_llm__findings') }}
