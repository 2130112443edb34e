with written as (
    {{ llm_seed_texts('llm_late_files', 'source_file, treatment, reason, approved_by') }}
),

typed as (
    select
        *,
        source_file_text as named_file,
        case when lower(treatment_text) in ('adds', 'replaces') then lower(treatment_text) end as treatment,
        reason_text as reason,
        approved_by_text as approved_by
    from written
)

select
    named_file,
    treatment,
    reason,
    approved_by,
    source_file,
    row_text,
    case
        when source_file_text is null then 'source_file is blank'
        when treatment_text is null then 'treatment is blank'
        {{ llm_when_unread('treatment', 'one of adds, replaces') }}
    end as problem
from typed
