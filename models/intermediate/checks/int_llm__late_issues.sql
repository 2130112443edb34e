with late as (
    select * from {{ ref('int_llm__unpaired_rows') }}
    where is_live and is_in_closed_month
),

-- A late row that repeats a call or a cost, or is excluded, adds nothing.
added as (
    select late.source_file
    from late
    inner join {{ ref('int_llm__calls') }} as calls on late.row_key = calls.row_key
    union all
    select late.source_file
    from late
    where late.shape = 'costs' and exists (
        select 1 from {{ ref('int_llm__other_costs') }} as costs
        where costs.source_file = late.source_file and costs.cost_date = late.row_date
            and coalesce(costs.source_row, 0) = coalesce(late.source_row, 0) and costs.copies = 0
    )
),

corrections as (
    select
        *,
        row_number() over (
            partition by source_file order by source_row nulls last, row_at, {{ llm_by_bytes('amounts') }} nulls last
        ) as nth,
        count(*) over (partition by source_file) as row_count
    from {{ ref('int_llm__corrections') }}
),

additions as (
    select
        added.source_file,
        count(*) - coalesce(max(corrections.row_count), 0) as row_count
    from added
    left join corrections on added.source_file = corrections.source_file and corrections.nth = 1
    group by added.source_file
),

in_doubt as (
    select
        source_file,
        row_count,
        coalesce('Row ' || {{ llm_string('source_row') }}, 'A row') as late_place,
        {{ llm_join(', ', 'subject, amounts') }} as late_amounts,
        replace({{ llm_string('row_at') }}, ' 00:00:00', '') as late_time,
        coalesce('row ' || {{ llm_string('archived_row') }}, 'a row') || ' of ' || archived_file as archived_place,
        coalesce(archived_amounts, '') as archived_amounts,
        replace({{ llm_string('archived_at') }}, ' 00:00:00', '') as archived_time,
        case
            when source_file like '%,%' or source_file like '%"%' then '"' || replace(source_file, '"', '""') || '"'
            else source_file
        end as csv_file
    from corrections
    where nth = 1 and not is_confirmed
),

closed_settings as (
    select
        closed_in,
        'currency' as setting,
        currency as closed_with,
        {{ llm_currency() }} as set_to
    from {{ ref('stg_llm__closed_months') }}
    union all
    select
        closed_in,
        'timezone' as setting,
        timezone as closed_with,
        {{ llm_zone() }} as set_to
    from {{ ref('stg_llm__closed_months') }}
)

select
    'late_rows' as kind,
    source_file,
    'Rows are dated in a closed month, and were not there at its close. They are posted to the first open month.'
        as detail,
    row_count
from additions
where row_count > 0

union all

select
    'ambiguous_restatement' as kind,
    source_file,
    late_place || ' (' || late_amounts || ', ' || late_time || ') may correct '
    || archived_place || ' (' || archived_amounts || ', ' || archived_time || '), which is in a closed month and no'
    || ' longer in any file. Say in llm_late_files.csv whether the new file adds to the closed rows or replaces them: '
    || csv_file || ',<adds or replaces>,<reason>,<approved_by>' as detail,
    row_count
from in_doubt

union all

select
    'closed_books' as kind,
    source_file,
    problem as detail,
    null as row_count
from {{ llm_closes() }}
where problem is not null

union all

select
    'closed_books' as kind,
    'closed/' || max(closed_in) || '/close.json' as source_file,
    'The books were closed with llm_' || setting || ' ' || closed_with || ', and it is now ' || set_to
    || '. Set it back. For a report in another ' || setting
    || ', build a copy of the data folder without closed/, in another database.' as detail,
    null as row_count
from closed_settings
where closed_with <> set_to
group by setting, closed_with, set_to
