# The lineage of a warehouse's tables starts here. Each is copied, so that a table which grows during a
# build gives every report the same rows.
models:
  - name: raw_llm__table_digests
    description: >
      One row per day of the table in llm_calls_relation, with a checksum of that day's rows.
      The row of 1900-01-01 has a checksum of the SQL that reads them. A day whose checksum has changed is copied again.
    columns:
      - {name: digest_day, description: "{{ doc('llm_digest_day') }}"}
      - {name: digest, description: "{{ doc('llm_digest') }}"}
  - name: raw_llm__table_calls
    description: >
      One row per row of the table in llm_calls_relation.
      This is where a warehouse's calls enter the lineage. Values are typed, keys cut short and prompts dropped,
      and `problem` says why a row cannot be read. Days that have not changed are kept from the last build.
    columns:
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - {name: problem, description: "{{ doc('llm_problem') }}"}
      - {name: logged_at, description: "{{ doc('llm_raw_logged_at') }}"}
      - {name: clock, description: "{{ doc('llm_clock') }}"}
      - {name: request_id, description: "{{ doc('llm_raw_request_id') }}"}
      - {name: provider, description: "{{ doc('llm_raw_provider') }}"}
      - {name: model, description: "{{ doc('llm_raw_model') }}"}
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
      - {name: deployment, description: "{{ doc('llm_raw_deployment') }}"}
      - {name: is_logger_id, description: "{{ doc('llm_raw_is_logger_id') }}"}
      - {name: is_sum, description: "{{ doc('llm_raw_is_sum') }}"}
      - {name: logged_cost, description: "{{ doc('llm_logged_cost') }}"}
      - {name: charged_cost, description: "{{ doc('llm_raw_charged_cost') }}"}
      - {name: log_folder, description: "{{ doc('llm_log_folder') }}"}
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - &raw_prompt_field {name: prompt_field, description: "The first field whose text looked like a prompt, and was dropped. Null if none did."}
      - {name: unread_counts, description: "The table's other columns that hold a count which no rule reads, with commas between. Null if none does."}
      - {name: has_matching_total, description: Whether a column such as total_tokens equals input plus output.}
      - {name: source_hash, description: A hash of the row's cells in the table.}
      - {name: row_hash, description: source_hash plus a checksum of the SQL that read them.}
      - {name: kept_day, description: The day by which a later build keeps the row or computes it again. It moves no money. 9999-01-01 if the row has no usable time.}
  - name: raw_llm__table_bills
    description: >
      One row per row of the table in llm_bills_relation.
      This is where a warehouse's bills enter the lineage, typed, with any problem.
    columns:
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
      - *raw_prompt_field
  - name: raw_llm__table_costs
    description: >
      One row per row of the table in llm_costs_relation.
      This is where a warehouse's other costs enter the lineage, typed, with any problem.
    columns:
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
      - *raw_prompt_field
  - name: raw_llm__table_outcomes
    description: >
      One row per row of the table in llm_outcomes_relation.
      This is where a warehouse's outcomes of sessions enter the lineage, typed, with any problem.
    columns:
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - {name: problem, description: "{{ doc('llm_problem') }}"}
      - {name: session_id, description: "{{ doc('llm_raw_session_id') }}"}
      - {name: success, description: Whether the session succeeded. Null counts as false.}
      - *raw_prompt_field
