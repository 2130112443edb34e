models:
  - name: dim_llm__closed_months
    description: >
      One row per closed month. A month that is not here is open.
    config:
      contract: {enforced: true}
      meta: {grain: [month_start]}
    columns:
      - {name: month_start, data_type: date, description: "{{ doc('llm_closed_month_start') }}"}
      - {name: closed_at, data_type: timestamp, description: "{{ doc('llm_closed_at') }}"}
      - {name: reason, data_type: string, description: "{{ doc('llm_closed_reason') }}"}
      - {name: mode, data_type: string, description: "{{ doc('llm_closed_mode') }}"}
      - {name: closed_in, data_type: string, description: "{{ doc('llm_closed_in') }}"}
      - {name: start_date, data_type: date, description: "{{ doc('llm_closed_start_date') }}"}
