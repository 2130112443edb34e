{{ config(materialized='ephemeral') }}

select * from {{ llm_input('calls') }} as logged
