-- A late row may correct an archived one that no file holds any more, if the two have the same second
-- and model or, for a cost, the same month and feature. Only the user can say, in llm_late_files.
with unpaired as (
    select
        *,
        coalesce(subject, '') as occasion_subject,
        case when shape = 'costs' then cast({{ llm_start_of('month', 'row_at') }} as timestamp) else row_at end
            as occasion
    from {{ ref('int_llm__unpaired_rows') }}
    where is_in_closed_month and not is_in_a_file
),

treatments as (
    select
        named_file,
        min(treatment) as treatment
    from {{ ref('stg_llm__late_files') }}
    group by named_file
),

candidates as (
    select
        unpaired.*,
        treatments.treatment,
        count(*) over (partition by unpaired.shape, unpaired.subject, unpaired.row_at, unpaired.team)
        > count(*) over (
            partition by unpaired.shape, unpaired.subject, unpaired.row_at, unpaired.team, unpaired.is_live
        ) as has_likely_partner
    from unpaired
    left join treatments on unpaired.is_live and unpaired.source_file = treatments.named_file
    where treatments.treatment is distinct from 'adds'
),

numbered as (
    select
        *,
        row_number() over (
            partition by shape, occasion, occasion_subject, is_live
            order by
                has_likely_partner desc, row_at asc, {{ llm_by_bytes('team') }} asc nulls last,
                {{ llm_by_bytes('source_file') }} asc, source_row asc nulls last,
                {{ llm_by_bytes('amounts') }} asc nulls last, row_key asc nulls last
        ) as nth
    from candidates
)

select
    late.shape,
    late.source_file,
    late.source_row,
    late.row_at,
    late.subject,
    late.amounts,
    archived.row_key as archived_row_key,
    archived.source_file as archived_file,
    archived.source_row as archived_row,
    archived.row_at as archived_at,
    archived.amounts as archived_amounts,
    late.treatment is not null as is_confirmed
from numbered as late
inner join numbered as archived
    on late.shape = archived.shape
    and late.occasion = archived.occasion
    and late.occasion_subject = archived.occasion_subject
    and late.nth = archived.nth
where late.is_live and not archived.is_live
