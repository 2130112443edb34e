models:
  - name: int_llm__row_issues
    description: >
      One row per finding about rows that are rejected, repeated, excluded or without usage.
    columns: &finding
      - &finding_kind {name: kind, description: "What sort of finding it is, such as unpriced or duplicate. docs/configuration.md lists them."}
      - &finding_source_file {name: source_file, description: "The file, folder, table or seed that it is about. Null if it is about none."}
      - &finding_detail {name: detail, description: "What is wrong, and the way out."}
      - &finding_row_count {name: row_count, description: How many rows it concerns. Null where that has no meaning.}
  - name: int_llm__logger_issues
    description: >
      One row per finding about the costs that loggers reckon: booked for want of usage, or far from the ledger's.
    columns: *finding
  - name: int_llm__price_issues
    description: >
      One row per finding about a missing or stale price or exchange rate.
    columns: *finding
  - name: int_llm__bill_issues
    description: >
      One row per conflict between bills.
    columns: *finding
  - name: int_llm__size_issues
    description: >
      One row per finding about sums that are too large to hold.
    columns: *finding
  - name: int_llm__late_issues
    description: >
      One row per file with rows that came after their month was closed.
    columns: *finding
  - name: int_llm__seed_issues
    description: >
      One row per bad value, overlap or one-day gap in a seed.
    columns: *finding
  - name: int_llm__findings
    description: >
      One row per finding about the inputs, with its severity.
    columns:
      - *finding_kind
      - {name: severity, description: "error, which stops the reports, or warn."}
      - *finding_source_file
      - *finding_detail
      - *finding_row_count
  - name: int_llm__gate
    description: >
      One row: the number of errors, the currency, the time zone, and the first and last day with
      data. Every report descends from it, and its test fails on any error.
    columns:
      - {name: errors, description: How many findings are errors. The test fails unless it is 0.}
      - {name: currency, description: "llm_currency: the currency of every amount in the books."}
      - {name: timezone, description: "llm_timezone: the zone of their days and months."}
      - {name: first_day, description: The first day with a call or a cost. Null if there is none.}
      - {name: today, description: "The last day with a call or a cost, which the reports take as today. Null if there is none."}
      - {name: is_empty_run, description: Whether the build ran with --empty.}
  - name: int_llm__table_issues
    description: >
      One row per finding about a table that is an input.
      It has the prompts that were dropped, and the counts of calls that are ignored, missing or at odds.
    columns: *finding
