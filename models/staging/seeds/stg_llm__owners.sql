{{ config(materialized='table') }}

with typed as (
    {{ llm_read_seed(
        'llm_owners',
        {
            'match_on': ['api_key', 'user_id', 'feature'], 'value': 'text', 'team': 'text',
            'valid_from': 'date', 'valid_to': 'date',
        },
        required=['match_on', 'value', 'team'],
    ) }}
)

select
    *,
    {{ llm_match_columns() }}
from typed
