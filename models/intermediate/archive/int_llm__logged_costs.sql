{{ config(materialized='ephemeral') }}

select * from {{ llm_input('costs') }} as logged
