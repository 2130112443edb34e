{{ config(materialized='table' if target.type == 'spark' else 'view') }}

select * from {{ ref('int_llm__period_costs') }}
