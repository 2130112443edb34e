models:
  - name: rpt_llm__reconciliation_daily
    description: >
      One row per billed day, provider and model. What is billed by the month has one row, on the
      month's first day.
    config:
      contract: {enforced: true}
      meta: {grain: [bill_date, provider, model]}
    columns:
      - {name: bill_date, data_type: date, description: "The day, in the bill's time zone."}
      - {name: period, data_type: string, description: "day, or month where the row stands for a whole month."}
      - {name: provider, data_type: string, description: Who billed.}
      - {name: model, data_type: string, description: "The model, (all) or (other)."}
      - {name: billed_cost, data_type: "decimal(34, 18)", description: What the bill says.}
      - {name: ledger_cost, data_type: "decimal(34, 18)", description: What the ledger says.}
      - {name: variance, data_type: "decimal(34, 18)", description: Ledger less billed.}
