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
        where costs.source_file = late.source_file and costs.cost_date = late.row_at
            and costs.source_row is not distinct from late.source_row and costs.copies = 0
    )
),

corrections as (
    select
        *,
        row_number() over (partition by source_file order by source_row, row_at, amounts) as position,
        count(*) over (partition by source_file) as row_count
    from {{ ref('int_llm__corrections') }}
),

additions as (
    select
        added.source_file,
        count(*) - coalesce(max(corrections.row_count), 0) as row_count
    from added
    left join corrections on added.source_file = corrections.source_file and corrections.position = 1
    group by added.source_file
)

select {{ llm_issue('late_rows', 'source_file', "
    Rows are dated in a closed month, and were not there at its close. They are posted to the first open month.
", 'row_count') }}
from additions
where row_count > 0

union all

select {{ llm_issue('ambiguous_restatement', 'source_file', "
    {coalesce('Row ' || source_row, 'A row')} ({concat_ws(', ', subject, amounts)},
    {replace(cast(row_at as string), ' 00:00:00', '')}) may correct {coalesce('row ' || archived_row, 'a row')}
    of {archived_file} ({archived_amounts}, {replace(cast(archived_at as string), ' 00:00:00', '')}), which is in a
    closed month and no longer in any file. Say in llm_late_files.csv whether the new file adds to the closed
    rows or replaces them: {csv_file},<adds or replaces>,<reason>,<approved_by>
", 'row_count') }}
from (
    select
        *,
        case
            when source_file like '%,%' or source_file like '%"%' then '"' || replace(source_file, '"', '""') || '"'
            else source_file
        end as csv_file
    from corrections
    where position = 1 and not is_confirmed
) as in_doubt
