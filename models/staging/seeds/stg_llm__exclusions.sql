{{ config(pre_hook="{{ llm_cut_stored_keys('llm_exclusions') }}") }}

with written as (
    {{ llm_seed_texts('llm_exclusions', 'match_on, value, valid_from, valid_to, reason, approved_by') }}
),

typed as (
    select
        *,
        case when lower(match_on_text) in ('model', 'request_id', 'api_key', 'source_file')
            then lower(match_on_text) end as match_on,
        value_text as value,
        {{ llm_read_date('valid_from_text') }} as valid_from,
        {{ llm_read_date('valid_to_text') }} as valid_to,
        reason_text as reason,
        approved_by_text as approved_by
    from written
)

select
    match_on,
    value,
    valid_from,
    valid_to,
    reason,
    approved_by,
    {{ llm_match_columns() }},
    source_file,
    row_text,
    case
        when match_on_text is null then 'match_on is blank'
        when value_text is null then 'value is blank'
        {{ llm_when_unread('match_on', 'one of model, request_id, api_key, source_file') }}
        {{ llm_when_unread('valid_from', 'date') }}
        {{ llm_when_unread('valid_to', 'date') }}
        when valid_to <= valid_from then 'valid_to is not after valid_from'
    end as problem
from typed
