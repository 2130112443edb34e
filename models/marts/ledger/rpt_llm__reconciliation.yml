models:
  - name: rpt_llm__reconciliation
    description: >
      One row per month, provider and model, three ways: the bill, the log and the ledger. Months
      are the bill's own, and only the days that a bill covers are compared.
    config:
      contract: {enforced: true}
      meta: {grain: [month_start, provider, model]}
    columns:
      - {name: month_start, data_type: date, description: "The month's first day, in the bill's time zone."}
      - {name: provider, data_type: string, description: Who billed.}
      - {name: model, data_type: string, description: "The model, (all) if the bill names none, or (other) for its lines without one."}
      - {name: billed_cost, data_type: "decimal(34, 18)", description: What the bill says. Null with no bill.}
      - {name: billed_tokens, data_type: bigint, description: "Input and output tokens on the bill, if every billed day has them."}
      - {name: logged_cost, data_type: "decimal(34, 18)", description: What the loggers reckoned for the compared calls.}
      - {name: logged_tokens, data_type: bigint, description: Input and output tokens of the compared calls.}
      - {name: calls_without_usage, data_type: bigint, description: Calls of the month whose log has no token counts.}
      - {name: ledger_cost, data_type: "decimal(34, 18)", description: What the compared calls cost in the ledger.}
      - {name: variance, data_type: "decimal(34, 18)", description: Ledger less billed.}
      - {name: variance_rate, data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}", description: The variance as a fraction of the bill.}
      - {name: usage_variance, data_type: "decimal(34, 18)", description: The part of the variance that comes from different token counts.}
      - {name: price_variance, data_type: "decimal(34, 18)", description: The rest of the variance.}
      - {name: cause, data_type: string, description: "unlogged_usage, overlogged_usage or price_mismatch, whichever explains most."}
      - {name: uncovered_cost, data_type: "decimal(34, 18)", description: The cost of calls on days that no bill covers.}
      - {name: accepted_amount, data_type: "decimal(34, 18)", description: The variance that llm_accepted_variances accounts for.}
      - {name: status, data_type: string, description: "ok, accepted, pending or breach."}
      - {name: breach_message, data_type: string, description: "For a breach: both amounts, the likely remedy, and the line that accepts the variance."}
