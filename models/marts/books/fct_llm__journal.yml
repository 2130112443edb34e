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
      - {name: posting_month, data_type: date, description: "{{ doc('llm_line_posting_month') }}"}
      - {name: service_month, data_type: date, description: "{{ doc('llm_line_service_month') }}"}
      - {name: entry_kind, data_type: string, description: "{{ doc('llm_line_entry_kind') }}"}
      - {name: team, data_type: string, description: "{{ doc('llm_line_team') }}"}
      - {name: feature, data_type: string, description: "{{ doc('llm_line_feature') }}"}
      - {name: provider, data_type: string, description: "{{ doc('llm_line_provider') }}"}
      - {name: model, data_type: string, description: "{{ doc('llm_line_model') }}"}
      - {name: allocation, data_type: string, description: "{{ doc('llm_line_allocation') }}"}
      - {name: amount, data_type: "decimal(34, 18)", description: "{{ doc('llm_line_amount') }}"}
