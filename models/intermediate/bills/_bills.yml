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
  - name: int_llm__billable_costs
    description: |
      One row per provider, bill day, model, exchange rate and kind of amount (tokens or fees).
      What the ledger expects to be billed, in the currency of its prices. Fees are searches, and
      the lines of costs/ that name a provider.
  - name: int_llm__compared_lines
    description: |
      One row per side (the bill's money, the bill's tokens, or the ledger), provider, bill day, model and exchange rate.
      The model is the row of the reconciliation that the amount is compared on: a model, (other) or (all).
  - name: int_llm__bill_comparison
    description: |
      One row per provider, model and bill day or month, for covered and uncovered days apart.
      It has the bill's side next to the ledger's, and says whether a bill covers the day.
  - name: int_llm__variances
    description: |
      One row per month, provider and model.
      How far the ledger is from the bill, whether that is allowed, and whether usage or price explains it.
  - name: int_llm__checked_bills
    description: >
      One row per line of a bill, with its account, its time zone and any reject_reason.
