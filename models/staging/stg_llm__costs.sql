select * from {{ llm_live_input('costs') }} as live
