select
    row_key,
    source_file,
    source_row,
    logged_at,
    -- A table's rows have no numbers.
    case
        when source_row is not null then reject_reason
        else {{ llm_message(
            "{reject_reason}{'; ts is ' || cast(logged_at as string)}{'; request_id is ' || left(request_id, 80)}"
        ) }}
    end as reject_reason
from {{ ref('int_llm__checked_calls') }}
-- The groups say whether any row was rejected, so a clean log is not read again.
where case when is_rejected then kind_key end in (
    select logged.kind_key from {{ ref('int_llm__call_groups') }} as logged
    where logged.is_rejected
)
