select * from {{ llm_live_input('bills') }} as live
