{{ config(materialized='ephemeral') }}

select * from {{ llm_input('bills') }} as logged
