models:
  - name: rpt_llm__alerts
    description: >
      One row per day, business line, model and kind of fault. Kinds overlap, since longer prompts
      also make a cost spike, so their extra costs do not add up.
    config:
      contract: {enforced: true}
      meta: {grain: [alert_date, kind, biz_line, model]}
    columns:
      - {name: alert_date, data_type: date, description: The day.}
      - {name: kind, data_type: string, description: "cost_spike, input_per_call, output_per_call, hit_rate_drop or new_spend."}
      - {name: biz_line, data_type: string, description: The business line that made the calls.}
      - {name: model, data_type: string, description: The model.}
      - {name: value, data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}", description: "The day's cost, tokens per call or prompt hit rate."}
      - {name: baseline, data_type: *double, description: "What the line's own history gives for that weekday. For new_spend, the usual day that it is held against."}
      - {name: extra_cost, data_type: "decimal(34, 18)", description: What the day cost more than it would have at the baseline.}
