# Each is empty while no month is closed.
models:
  - name: stg_llm__closed_months
    description: One row per closed month, with the settings that it was closed with.
    columns:
      - {name: month_start, description: "{{ doc('llm_closed_month_start') }}"}
      - {name: closed_at, description: "{{ doc('llm_closed_at') }}"}
      - {name: reason, description: "{{ doc('llm_closed_reason') }}"}
      - {name: mode, description: "{{ doc('llm_closed_mode') }}"}
      - {name: closed_in, description: "{{ doc('llm_closed_in') }}"}
      - {name: currency, description: llm_currency when the month was closed.}
      - {name: timezone, description: llm_timezone when the month was closed.}
      - {name: start_date, description: "{{ doc('llm_closed_start_date') }}"}
  - name: stg_llm__closed_journal
    description: One row per journal line of a closed posting month, as it was signed.
    columns:
      - {name: posting_month, description: "{{ doc('llm_line_posting_month') }}"}
      - {name: service_month, description: "{{ doc('llm_line_service_month') }}"}
      - {name: entry_kind, description: "{{ doc('llm_line_entry_kind') }}"}
      - {name: team, description: "{{ doc('llm_line_team') }}"}
      - {name: feature, description: "{{ doc('llm_line_feature') }}"}
      - {name: provider, description: "{{ doc('llm_line_provider') }}"}
      - {name: model, description: "{{ doc('llm_line_model') }}"}
      - {name: allocation, description: "{{ doc('llm_line_allocation') }}"}
      - {name: amount, description: "{{ doc('llm_line_amount') }}"}
  - name: stg_llm__closed_parts
    description: One row per part that is in force. A part is one day of one file or table, as a close found it.
    columns:
      - &closed_part_id {name: part_id, description: "The part that the row is archived in. A part is one day of one file or table, as a close found it."}
      - {name: stored_in, description: "{{ doc('llm_closed_stored_in') }}"}
      - {name: shape, description: "{{ doc('llm_closed_shape') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: last_seen, description: "{{ doc('llm_closed_last_seen') }}"}
      - {name: digest, description: "{{ doc('llm_closed_digest') }}"}
      - {name: row_date, description: "The day of the call, cost or bill line, as logged."}
      - {name: row_count, description: "{{ doc('llm_closed_row_count') }}"}
      - {name: first_at, description: "{{ doc('llm_closed_first_at') }}"}
      - {name: first_row, description: "{{ doc('llm_closed_first_row') }}"}
      - {name: last_row, description: "{{ doc('llm_closed_last_row') }}"}
      - {name: fingerprint, description: "{{ doc('llm_closed_fingerprint') }}"}
  - name: stg_llm__closed_calls
    description: One row per logged call that any close has stored. Only those of the parts in force count.
    columns:
      - *closed_part_id
      - &closed_row_key {name: row_key, description: The number that the archive keeps the row under.}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - {name: problem, description: "{{ doc('llm_problem') }}"}
      - {name: logged_at, description: "{{ doc('llm_raw_logged_at') }}"}
      - {name: clock, description: "{{ doc('llm_clock') }}"}
      - {name: request_id, description: "{{ doc('llm_raw_request_id') }}"}
      - {name: provider, description: "{{ doc('llm_raw_provider') }}"}
      - {name: model, description: "{{ doc('llm_raw_model') }}"}
      - {name: deployment, description: "{{ doc('llm_raw_deployment') }}"}
      - {name: service_tier, description: "{{ doc('llm_raw_service_tier') }}"}
      - {name: region, description: "{{ doc('llm_raw_region') }}"}
      - {name: cache_mode, description: "{{ doc('llm_raw_cache_mode') }}"}
      - {name: thinking_mode, description: "{{ doc('llm_raw_thinking_mode') }}"}
      - {name: team, description: "{{ doc('llm_raw_team') }}"}
      - {name: biz_line, description: "{{ doc('llm_raw_biz_line') }}"}
      - {name: feature, description: "{{ doc('llm_raw_feature') }}"}
      - {name: user_id, description: "{{ doc('llm_raw_user_id') }}"}
      - {name: session_id, description: "{{ doc('llm_raw_session_id') }}"}
      - {name: operation_id, description: "{{ doc('llm_raw_operation_id') }}"}
      - {name: api_key, description: "{{ doc('llm_raw_api_key') }}"}
      - {name: status, description: "{{ doc('llm_raw_status') }}"}
      - {name: response_cache, description: "{{ doc('llm_raw_response_cache') }}"}
      - {name: cache_owner, description: "{{ doc('llm_raw_cache_owner') }}"}
      - {name: calls, description: "{{ doc('llm_raw_calls') }}"}
      - {name: input_tokens, description: "{{ doc('llm_raw_input_tokens') }}"}
      - {name: cached_tokens, description: "{{ doc('llm_raw_cached_tokens') }}"}
      - {name: cache_write_tokens, description: "{{ doc('llm_raw_cache_write_tokens') }}"}
      - {name: cache_write_long_tokens, description: "{{ doc('llm_raw_cache_write_long_tokens') }}"}
      - {name: input_audio_tokens, description: "{{ doc('llm_raw_input_audio_tokens') }}"}
      - {name: cached_audio_tokens, description: "{{ doc('llm_raw_cached_audio_tokens') }}"}
      - {name: input_image_tokens, description: "{{ doc('llm_raw_input_image_tokens') }}"}
      - {name: cached_image_tokens, description: "{{ doc('llm_raw_cached_image_tokens') }}"}
      - {name: output_tokens, description: "{{ doc('llm_raw_output_tokens') }}"}
      - {name: reasoning_tokens, description: "{{ doc('llm_raw_reasoning_tokens') }}"}
      - {name: output_audio_tokens, description: "{{ doc('llm_raw_output_audio_tokens') }}"}
      - {name: output_image_tokens, description: "{{ doc('llm_raw_output_image_tokens') }}"}
      - {name: web_searches, description: "{{ doc('llm_raw_web_searches') }}"}
      - {name: is_logger_id, description: "{{ doc('llm_raw_is_logger_id') }}"}
      - {name: is_sum, description: "{{ doc('llm_raw_is_sum') }}"}
      - {name: logged_cost, description: "{{ doc('llm_logged_cost') }}"}
      - {name: charged_cost, description: "{{ doc('llm_raw_charged_cost') }}"}
      - {name: is_own_call, description: "Whether the close counted this row with no id as a call, though other files had equal rows."}
  - name: stg_llm__closed_costs
    description: One row per line of costs that any close has stored. Only those of the parts in force count.
    columns:
      - *closed_part_id
      - *closed_row_key
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - {name: problem, description: "{{ doc('llm_problem') }}"}
      - {name: cost_date, description: "{{ doc('llm_cost_date') }}"}
      - {name: amount, description: "{{ doc('llm_cost_amount') }}"}
      - {name: currency, description: "{{ doc('llm_cost_currency') }}"}
      - {name: feature, description: "{{ doc('llm_cost_feature') }}"}
      - {name: team, description: "{{ doc('llm_cost_team') }}"}
      - {name: provider, description: "{{ doc('llm_cost_provider') }}"}
      - {name: description, description: "{{ doc('llm_cost_description') }}"}
  - name: stg_llm__closed_bills
    description: One row per bill line that any close has stored. Only those of the parts in force count.
    columns:
      - *closed_part_id
      - *closed_row_key
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - {name: problem, description: "{{ doc('llm_problem') }}"}
      - {name: provider, description: "{{ doc('llm_bill_provider') }}"}
      - {name: model, description: "{{ doc('llm_bill_model') }}"}
      - {name: period, description: "{{ doc('llm_bill_period') }}"}
      - {name: period_start, description: "{{ doc('llm_bill_period_start') }}"}
      - {name: timezone, description: "{{ doc('llm_bill_timezone') }}"}
      - {name: amount, description: "{{ doc('llm_bill_amount') }}"}
      - {name: currency, description: "{{ doc('llm_bill_currency') }}"}
      - {name: input_tokens, description: "{{ doc('llm_bill_input_tokens') }}"}
      - {name: output_tokens, description: "{{ doc('llm_bill_output_tokens') }}"}
