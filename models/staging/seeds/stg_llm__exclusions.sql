{{ config(materialized='table') }}

with typed as (
    {{ llm_read_seed(
        'llm_exclusions',
        {
            'match_on': ['model', 'request_id', 'api_key', 'source_file'], 'value': 'text',
            'valid_from': 'date', 'valid_to': 'date', 'reason': 'text', 'approved_by': 'text',
        },
        required=['match_on', 'value'],
    ) }}
)

select
    *,
    {{ llm_match_columns() }}
from typed
