{{ config(enabled=llm_reads_table('outcomes')) }}

with outcomes as (
    {{ llm_read_table('outcomes', {'session_id': 'text', 'success': 'flag'}, required=[['session_id'], ['success']]) }}
)

select
    source_file,
    source_row,
    problem,
    {{ llm_screened('session_id') }} as session_id,
    success
from outcomes
