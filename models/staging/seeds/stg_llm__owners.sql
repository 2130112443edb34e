{{ config(pre_hook="{{ llm_cut_stored_keys('llm_owners') }}") }}

with written as (
    {{ llm_seed_texts('llm_owners', 'match_on, value, team, valid_from, valid_to') }}
),

typed as (
    select
        *,
        case when lower(match_on_text) in ('api_key', 'user_id', 'feature') then lower(match_on_text) end as match_on,
        value_text as value,
        team_text as team,
        {{ llm_read_date('valid_from_text') }} as valid_from,
        {{ llm_read_date('valid_to_text') }} as valid_to
    from written
)

select
    match_on,
    value,
    team,
    valid_from,
    valid_to,
    {{ llm_match_columns() }},
    source_file,
    row_text,
    case
        when match_on_text is null then 'match_on is blank'
        when value_text is null then 'value is blank'
        when team_text is null then 'team is blank'
        {{ llm_when_unread('match_on', 'one of api_key, user_id, feature') }}
        {{ llm_when_unread('valid_from', 'date') }}
        {{ llm_when_unread('valid_to', 'date') }}
        when valid_to <= valid_from then 'valid_to is not after valid_from'
    end as problem
from typed
