{{ config(enabled=project_name != 'llm_ledger' and 'costs' in llm_table_shapes()) }}

select 'llm_costs_relation' as named_by
