models:
  - name: fct_llm__costs
    description: >
      One row per day, team, business line, feature, provider, model, source and kind of
      allocation. The total is that of the calls and of costs/, exactly. Allocation moves cost,
      never calls.
    config:
      contract: {enforced: true}
      meta:
        grain: [cost_date, team, biz_line, feature, provider, model, cost_source, allocation]
        dated_by: cost_date
    columns:
      - {name: cost_date, data_type: date, description: The day in llm_timezone.}
      - {name: team, data_type: string, description: "Who bears the cost. (unknown) is untagged, and (shared) is what nobody took."}
      - {name: biz_line, data_type: string, description: The business line within that team.}
      - {name: feature, data_type: string, description: The feature that incurred the cost.}
      - {name: provider, data_type: string, description: Who bills it.}
      - {name: model, data_type: string, description: The model. (unknown) on lines from costs/.}
      - {name: cost_source, data_type: string, description: "calls, or costs for lines from costs/."}
      - {name: allocation, data_type: string, description: "direct, shared or untagged."}
      - {name: driver, data_type: string, description: What a shared line was split by.}
      - {name: direct_cost, data_type: "decimal(34, 18)", description: The cost before allocation.}
      - {name: cost, data_type: "decimal(34, 18)", description: The cost after allocation.}
      - {name: calls, data_type: bigint, description: "The calls, on the line that made them."}
      - {name: tokens, data_type: bigint, description: Their input and output tokens.}
