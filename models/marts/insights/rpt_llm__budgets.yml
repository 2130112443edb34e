models:
  - name: rpt_llm__budgets
    description: >
      One row per month of the ledger and budget in force in it, with or without cost.
    config:
      contract: {enforced: true}
      meta: {grain: [month_start, scope, name]}
    columns:
      - {name: month_start, data_type: date, description: The month's first day.}
      - {name: scope, data_type: string, description: "total, team, biz_line, feature or model."}
      - {name: name, data_type: string, description: "Whose budget it is, in the ledger's spelling. (all) for the total."}
      - {name: budget, data_type: "decimal(34, 18)", description: The monthly amount.}
      - {name: cost, data_type: "decimal(34, 18)", description: "The month's cost so far, after allocation."}
      - {name: used_rate, data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}", description: Cost over budget.}
      - {name: line_crossed, data_type: *double, description: "The highest of 0.5, 0.8 and 1 that was reached."}
      - {name: crossed_on, data_type: date, description: The day on which that line was first reached.}
      - {name: forecast_cost, data_type: "decimal(34, 18)", description: "The cost expected by the month's end. For a finished month, its cost."}
      - {name: status, data_type: string, description: "ok, at_risk if the forecast is over the budget, or over."}
