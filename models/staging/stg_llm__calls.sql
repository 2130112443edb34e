{{ config(materialized='view') }}

select * from {{ llm_live_input('calls') }} as live
