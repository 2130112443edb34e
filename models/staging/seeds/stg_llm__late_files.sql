{{ config(materialized='table') }}

{{ llm_read_seed(
    'llm_late_files',
    {'source_file': 'text', 'treatment': ['adds', 'replaces'], 'reason': 'text', 'approved_by': 'text'},
    required=['source_file', 'treatment'],
) }}
