models:
  - name: rpt_llm__exclusions
    description: >
      One row per month and exclusion that left calls out of it.
    config:
      contract: {enforced: true}
      meta: {grain: [month_start, match_on, value, reason, approved_by]}
    columns:
      - {name: month_start, data_type: date, description: The month's first day.}
      - {name: match_on, data_type: string, description: "model, request_id, api_key or source_file."}
      - {name: value, data_type: string, description: "What the exclusion matches. Of a key longer than 16 characters, only the ends."}
      - {name: reason, data_type: string, description: Why the calls are left out.}
      - {name: approved_by, data_type: string, description: Who decided it.}
      - {name: calls, data_type: bigint, description: The calls left out.}
      - {name: input_tokens, data_type: bigint, description: Their input tokens.}
      - {name: output_tokens, data_type: bigint, description: Their output tokens.}
