# Each is a copy, so that a table which grows during a build gives every report the same rows.
models:
  - name: raw_llm__table_calls
    description: One row per row of llm_calls_relation, typed, with any problem.
  - name: raw_llm__table_call_issues
    description: One row per finding about counts in llm_calls_relation that are ignored, missing or at odds.
  - name: raw_llm__table_bills
    description: One row per row of llm_bills_relation, typed, with any problem.
  - name: raw_llm__table_costs
    description: One row per row of llm_costs_relation, typed, with any problem.
  - name: raw_llm__table_outcomes
    description: One row per row of llm_outcomes_relation, typed, with any problem.
