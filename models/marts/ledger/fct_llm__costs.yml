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
      - {name: cost_date, data_type: date, description: "{{ doc('llm_line_cost_date') }}"}
      - {name: team, data_type: string, description: "{{ doc('llm_line_team') }}"}
      - {name: biz_line, data_type: string, description: "{{ doc('llm_line_biz_line') }}"}
      - {name: feature, data_type: string, description: "{{ doc('llm_line_feature') }}"}
      - {name: provider, data_type: string, description: "{{ doc('llm_line_provider') }}"}
      - {name: model, data_type: string, description: "{{ doc('llm_line_model') }}"}
      - {name: cost_source, data_type: string, description: "{{ doc('llm_line_cost_source') }}"}
      - {name: allocation, data_type: string, description: "{{ doc('llm_line_allocation') }}"}
      - {name: driver, data_type: string, description: "{{ doc('llm_line_driver') }}"}
      - {name: direct_cost, data_type: "decimal(34, 18)", description: "{{ doc('llm_line_direct_cost') }}"}
      - {name: cost, data_type: "decimal(34, 18)", description: "{{ doc('llm_line_cost') }}"}
      - {name: calls, data_type: bigint, description: "{{ doc('llm_line_calls') }}"}
      - {name: tokens, data_type: bigint, description: "{{ doc('llm_line_tokens') }}"}
