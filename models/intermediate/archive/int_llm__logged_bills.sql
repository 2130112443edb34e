with bill_lines as (
    select
        {{ llm_logged_columns('bills') }},
        {{ llm_string('null') }} as last_seen
    from {{ ref('stg_llm__bills') }}
    union all
    select
        {{ llm_logged_columns('bills') }},
        last_seen
    from (
        select
            archived.*,
            parts.last_seen
        from {{ ref('stg_llm__closed_bills') }} as archived
        inner join {{ ref('int_llm__closed_parts') }} as parts on archived.part_id = parts.part_id
        where parts.shape = 'bills' and parts.found_in is null and not exists (
            select 1 from {{ ref('int_llm__replaced_rows') }} as replaced
            where replaced.shape = 'bills' and replaced.row_key = archived.row_key
        )
    ) as restored
)

select
    -- A bill covers the days from its file's first to its last, so a reused name must not join two bills.
    case
        when last_seen is not null and source_file like '%/%' then source_file || ' (closed ' || last_seen || ')'
        else source_file
    end as source_file,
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
    output_tokens,
    source_file as logged_file,
    last_seen
from bill_lines
