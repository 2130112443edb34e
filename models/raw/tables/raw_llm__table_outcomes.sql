{{ config(enabled=llm_reads_table('outcomes')) }}

{{ llm_read_table('outcomes', {'session_id': 'text', 'success': 'flag'}, required=[['session_id'], ['success']]) }}
