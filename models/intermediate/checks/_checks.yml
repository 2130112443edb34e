models:
  - name: int_llm__row_issues
    description: >
      One row per finding about rows that are rejected, repeated, excluded or without usage.
  - name: int_llm__logger_issues
    description: >
      One row per finding about the costs that loggers reckon: booked for want of usage, or far from the ledger's.
  - name: int_llm__price_issues
    description: >
      One row per finding about a missing or stale price or exchange rate.
  - name: int_llm__bill_issues
    description: >
      One row per conflict between bills.
  - name: int_llm__size_issues
    description: >
      One row per finding about sums that are too large to hold.
  - name: int_llm__late_issues
    description: >
      One row per file with rows that came after their month was closed.
  - name: int_llm__seed_issues
    description: >
      One row per bad value, overlap or one-day gap in a seed.
  - name: int_llm__findings
    description: >
      One row per finding about the inputs, with its severity.
  - name: int_llm__gate
    description: >
      One row: the number of errors, the currency, the time zone, and the first and last day with
      data. Every report descends from it, and its test fails on any error.
  - name: int_llm__table_issues
    description: >
      One row per finding about a table that is an input.
      It has the prompts that were dropped, and the counts of calls that are ignored, missing or at odds.
