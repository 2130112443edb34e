models:
  - name: fct_llm__allocations
    description: >
      One row per shared feature, period, version of its rule and team: the working of each split.
    config:
      contract: {enforced: true}
      meta: {grain: [feature, period_start, rule_from, team]}
    columns:
      - {name: period, data_type: string, description: month or day.}
      - {name: period_start, data_type: date, description: The period's first day.}
      - {name: feature, data_type: string, description: The shared feature.}
      - {name: driver, data_type: string, description: "calls, tokens, cost, even or fixed."}
      - {name: rule_from, data_type: date, description: The first day in the period on which this version of the rule holds.}
      - {name: pool_cost, data_type: "decimal(34, 18)", description: The cost to be split.}
      - {name: team, data_type: string, description: "Who takes a share, or (shared) if nobody does."}
      - {name: team_usage, data_type: "decimal(30, 12)", description: "The team's own direct usage in the period, or its weight."}
      - {name: total_usage, data_type: "decimal(30, 12)", description: The same for all the teams that take a share.}
      - {name: cost, data_type: "decimal(34, 18)", description: "The team's share. Each day and model is split and rounded separately, so the last digits can differ from pool_cost × team_usage / total_usage. The shares add up to the pool exactly."}
