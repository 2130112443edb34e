models:
  - name: rpt_llm__forecast
    description: >
      One row per team, and one for (all), in the last month with data. The teams' forecasts add up
      to that of (all).
    config:
      contract: {enforced: true}
      meta: {grain: [month_start, team]}
    columns:
      - {name: month_start, data_type: date, description: The month's first day.}
      - {name: team, data_type: string, description: "The team, or (all)."}
      - {name: cost_to_date, data_type: "decimal(34, 18)", description: "The month's cost so far, after allocation."}
      - {name: forecast_cost, data_type: "decimal(34, 18)", description: The cost expected by the month's end.}
      - {name: low, data_type: "decimal(34, 18)", description: The low end of the likely range. Never below the cost to date.}
      - {name: high, data_type: "decimal(34, 18)", description: The high end of the likely range.}
