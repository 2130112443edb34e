{{ config(enabled=project_name != 'llm_ledger' and 'outcomes' in llm_table_shapes()) }}

select 'llm_outcomes_relation' as named_by
