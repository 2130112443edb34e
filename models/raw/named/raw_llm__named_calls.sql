{{ config(enabled=project_name != 'llm_ledger' and 'calls' in llm_table_shapes()) }}

select 'llm_calls_relation' as named_by
