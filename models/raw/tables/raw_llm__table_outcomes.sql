{{ config(enabled=llm_reads_table('outcomes')) }}

with outcomes as (
    {{ llm_read_table(llm_table(
        'outcomes', {'session_id': 'text', 'success': 'flag'}, required=[['session_id'], ['success']]
    )) }}
)

select
    source_file,
    source_row,
    problem,
    session_id,
    success,
    prompt_field
from outcomes
