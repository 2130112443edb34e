# The lineage of a warehouse's tables starts here. Each is copied, so that a table which grows during a
# build gives every report the same rows.
models:
  - name: raw_llm__table_digests
    description: >
      One row per day of the table in llm_calls_relation, with a checksum of that day's rows.
      The row of 1900-01-01 has a checksum of the SQL that reads them. A day whose checksum has changed is copied again.
  - name: raw_llm__table_calls
    description: >
      One row per row of the table in llm_calls_relation.
      This is where a warehouse's calls enter the lineage. Values are typed, keys cut short and prompts dropped,
      and `problem` says why a row cannot be read. Days that have not changed are kept from the last build.
  - name: raw_llm__table_bills
    description: >
      One row per row of the table in llm_bills_relation.
      This is where a warehouse's bills enter the lineage, typed, with any problem.
  - name: raw_llm__table_costs
    description: >
      One row per row of the table in llm_costs_relation.
      This is where a warehouse's other costs enter the lineage, typed, with any problem.
  - name: raw_llm__table_outcomes
    description: >
      One row per row of the table in llm_outcomes_relation.
      This is where a warehouse's outcomes of sessions enter the lineage, typed, with any problem.
