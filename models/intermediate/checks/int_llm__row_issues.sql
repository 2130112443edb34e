with rejected as (
    select
        source_file,
        source_row,
        reject_reason
    from {{ ref('int_llm__rejected_calls') }}
    union all
    select
        source_file,
        source_row,
        reject_reason
    from {{ ref('int_llm__checked_bills') }}
    where reject_reason is not null
    union all
    select
        source_file,
        source_row,
        reject_reason
    from {{ ref('int_llm__checked_costs') }}
    where reject_reason is not null
    union all
    select
        source_file,
        source_row,
        reject_reason
    from {{ ref('stg_llm__outcomes') }}
    where reject_reason is not null
),

numbered as (
    select
        *,
        coalesce('Row ' || {{ llm_string('source_row') }}, 'A row') as row_name,
        row_number() over (partition by source_file order by source_row, {{ llm_by_bytes('reject_reason') }}) as place
    from rejected
),

repeats as (
    select source_file from {{ ref('int_llm__exact_copies') }}
    union all
    select source_file from {{ ref('int_llm__duplicates') }}
    where not is_kept
),

without_usage as (
    select
        source_file,
        model,
        calls
    from {{ ref('int_llm__calls') }}
    where case when lacks_usage then rate_key end in (
        select daily.rate_key from {{ ref('int_llm__usage_daily') }} as daily
        where daily.calls_without_usage > 0
    )
)

select {{ llm_issue('rejected_row', 'source_file', "
    {row_name} is left out: {reject_reason}.
") }}
from numbered
where place <= 100

union all

select {{ llm_issue('rejected_row', 'source_file', "
    {count(*)} more rows are left out{', from row ' || " ~ llm_string('min(source_row)') ~ " || ' on'}.
", 'count(*)') }}
from numbered
where place > 100
group by source_file

union all

select {{ llm_issue('duplicate', 'source_file', 'Rows that repeat a call are counted once.', 'count(*)') }}
from repeats
group by source_file

union all

select {{ llm_issue('duplicate', 'source_file', "
    Another file repeats costs of this one field for field, and they are counted once.
    If they are separate costs, give each its own description.
", 'sum(copies)') }}
from {{ ref('int_llm__other_costs') }}
where copies > 0
group by source_file

union all

select {{ llm_issue('missing_usage', 'source_file', "
    Calls of {model} have no token counts, so they cost 0 here and may still be billed.
    For streamed calls, ask the provider to include usage.
", 'sum(calls)') }}
from without_usage
group by source_file, model

union all

select {{ llm_issue('excluded', 'source_file', "
    Calls with {match_on} {" ~ llm_shown_value() ~ "} are left out{': ' || reason}{' (approved by ' || approved_by || ')'}.
", 'count(*)') }}
from {{ ref('int_llm__excluded_calls') }}
group by source_file, match_on, value, reason, approved_by
