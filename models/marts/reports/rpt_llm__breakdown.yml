models:
  - name: rpt_llm__breakdown
    description: >
      One row per week or month, dimension and name. Every dimension adds up to the period's
      total.
    config:
      materialized: "{{ 'table' if target.type == 'spark' else 'view' }}"
      contract: {enforced: true}
      meta: {grain: [period, period_start, dimension, name]}
    columns:
      - {name: period, data_type: string, description: week or month.}
      - {name: period_start, data_type: date, description: The period's first day.}
      - {name: dimension, data_type: string, description: "team, biz_line, feature, user, model or provider."}
      - {name: name, data_type: string, description: "The team, feature or other member of the dimension."}
      - {name: direct_cost, data_type: "decimal(34, 18)", description: The cost before allocation.}
      - {name: cost, data_type: "decimal(34, 18)", description: The cost after allocation.}
      - {name: share, data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}", description: Its fraction of the period's cost.}
      - {name: calls, data_type: bigint, description: The calls that it made.}
      - {name: cost_per_call, data_type: "decimal(34, 18)", description: "Cost over calls, to 10 places."}
      - {name: previous_cost, data_type: "decimal(34, 18)", description: Its cost in the calendar period before. Null if it had no row.}
      - {name: cost_change, data_type: *double, description: The change as a fraction of the previous cost.}
      - {name: cost_rank, data_type: bigint, description: "1 for the highest cost in the dimension. Equal costs share a rank."}
