models:
  - name: int_llm__bill_lines
    description: >
      One row per file, day or month, model and measure (money or tokens).
  - name: int_llm__bill_versions
    description: >
      One row per file's statement of a day or month, saying whether it counts and which file it
      conflicts with.
  - name: int_llm__bill_spans
    description: >
      One row per file, provider and run of days in one time zone, with the instants that it spans.
  - name: int_llm__bill_zones
    description: >
      One row per provider and stretch of time, with the zone that its calls' bill days are in.
  - name: int_llm__billed
    description: >
      One row per bill line that counts, with its exchange rate.
  - name: int_llm__bill_comparison
    description: >
      One row per provider, model and bill day, with both the bill's side and the ledger's.
  - name: int_llm__checked_bills
    description: >
      One row per line of a bill, with its account, its time zone and any reject_reason.
