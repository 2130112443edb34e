{{ config(enabled=project_name != 'llm_ledger' and 'bills' in llm_table_shapes()) }}

select 'llm_bills_relation' as named_by
