models:
  - name: fct_llm__journal
    description: >
      One row per posting month, service month, team, feature, provider, model and kind of
      allocation. A closed posting month comes from closed/ and never changes. What today's costs
      of a closed month differ by is a restatement in the first open month.
    config:
      contract: {enforced: true}
      meta: {grain: [posting_month, service_month, team, feature, provider, model, allocation]}
    columns:
      - {name: posting_month, data_type: date, description: The month whose books carry the line.}
      - {name: service_month, data_type: date, description: The month in which the cost was incurred.}
      - {name: entry_kind, data_type: string, description: "original, or restatement where the service month had closed."}
      - {name: team, data_type: string, description: "Who bears the cost. (unknown) is untagged, and (shared) is what nobody took."}
      - {name: feature, data_type: string, description: The feature that incurred the cost.}
      - {name: provider, data_type: string, description: Who bills it.}
      - {name: model, data_type: string, description: The model. (unknown) on lines from costs/.}
      - {name: allocation, data_type: string, description: "direct, shared or untagged."}
      - {name: amount, data_type: "decimal(34, 18)", description: "Exact and unrounded, and never 0. A credit is negative."}
