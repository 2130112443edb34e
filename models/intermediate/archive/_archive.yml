models:
  - name: int_llm__closed_parts
    description: >
      One row per day of a file that the archive keeps, with the file that holds it whole today, if one does.
    columns:
      - &closed_part_id {name: part_id, description: "The part that the row is archived in. A part is one day of one file or table, as a close found it."}
      - {name: stored_in, description: "{{ doc('llm_closed_stored_in') }}"}
      - {name: seal, description: "{{ doc('llm_closed_seal') }}"}
      - {name: shape, description: "{{ doc('llm_closed_shape') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: last_seen, description: "{{ doc('llm_closed_last_seen') }}"}
      - {name: digest, description: "{{ doc('llm_closed_digest') }}"}
      - &closed_row_date {name: row_date, description: "The day of the call, cost or bill line, as logged."}
      - {name: row_count, description: "{{ doc('llm_closed_row_count') }}"}
      - {name: first_at, description: "{{ doc('llm_closed_first_at') }}"}
      - {name: first_row, description: "{{ doc('llm_closed_first_row') }}"}
      - {name: last_row, description: "{{ doc('llm_closed_last_row') }}"}
      - {name: fingerprint, description: "{{ doc('llm_closed_fingerprint') }}"}
      - {name: found_in, description: "Today's file or table that holds the part unchanged. Null if none does, so that the archive's rows may count."}
      - {name: is_same_file, description: Whether that file has the very bytes that the close found.}
  - name: int_llm__contested_rows
    description: >
      One row per call or cost of a closed month that only the archive or only today's files hold as it was.
    columns:
      - &late_is_live {name: is_live, description: "True for a row of today's files, false for an archived one."}
      - {name: part_id, description: The part that an archived row is in. Null for a row of today's files.}
      - &late_row_key {name: row_key, description: "The row's number, in the archive or in today's files. Null for a cost of today's files."}
      - &late_shape {name: shape, description: calls or costs.}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - *closed_row_date
      - &late_row_at {name: row_at, description: "The call's time in UTC, cut to the second, or midnight of a bare date."}
      - {name: is_timed, description: Whether the row has a time of day. False for a cost.}
      - {name: request_id, description: "The call's id in the log, trimmed. Null if it has none, or only a placeholder such as n/a."}
      - {name: is_id_judged, description: "Whether the row says who made its id. False for a cost, and for rows archived before that was kept."}
      - &late_subject {name: subject, description: "The call's model in lower case, or the cost's feature. Null if blank."}
      - &late_team {name: team, description: "The team on the row, trimmed. Null if it names none."}
      - &late_amounts {name: amounts, description: "The row's token counts or its amount, in words for a message."}
      - {name: amounts_key, description: "A hash of the call's counts, or of the cost's amount and currency."}
      - {name: content_key, description: "A hash of all that the row says, apart from its file and place."}
      - &late_is_in_closed_month {name: is_in_closed_month, description: "Whether the row falls before the first open month, in llm_timezone."}
  - name: int_llm__unpaired_rows
    description: >
      One row per contested row that the other side does not have: an archived row that has expired,
      or a late one.
    columns:
      - *late_shape
      - *late_is_live
      - *late_row_key
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - *closed_row_date
      - *late_row_at
      - *late_subject
      - *late_team
      - *late_amounts
      - *late_is_in_closed_month
      - {name: is_in_a_file, description: "True for an archived row that another file repeats, and that stays so that its own file is kept whole."}
  - name: int_llm__corrections
    description: >
      One row per late row that may correct an archived one, with that row.
    columns:
      - *late_shape
      - {name: source_file, description: The file or table of the late row.}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - *late_row_at
      - *late_subject
      - *late_amounts
      - {name: archived_row_key, description: The key of the archived row that it may correct.}
      - {name: archived_file, description: That row's file or table.}
      - {name: archived_row, description: That row's number in its file. Null for a table's row.}
      - {name: archived_at, description: "That row's time, as row_at."}
      - {name: archived_amounts, description: "That row's token counts or amount, in words."}
      - {name: is_confirmed, description: "Whether llm_late_files says that the file replaces. Until it says something, the build fails."}
  - name: int_llm__replaced_rows
    description: >
      One row per archived row, of a part that no file holds whole, that a row of today's files replaces.
    columns:
      - {name: shape, description: "{{ doc('llm_closed_shape') }}"}
      - *closed_part_id
      - &closed_row_key {name: row_key, description: The number that the archive keeps the row under.}
      - *closed_row_date
  - name: int_llm__logged_calls
    description: >
      One row per logged call: today's, and the archived ones that no file or table holds any more.
      For those, last_seen is the last close at which one did.
    columns:
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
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
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: problem, description: "{{ doc('llm_problem') }}"}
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
      - {name: logged_at, description: "{{ doc('llm_raw_logged_at') }}"}
      - {name: is_logger_id, description: "{{ doc('llm_raw_is_logger_id') }}"}
      - {name: is_sum, description: "{{ doc('llm_raw_is_sum') }}"}
      - {name: logged_cost, description: "{{ doc('llm_logged_cost') }}"}
      - {name: charged_cost, description: "{{ doc('llm_raw_charged_cost') }}"}
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - {name: log_folder, description: "{{ doc('llm_log_folder') }}"}
      - {name: was_own_call, description: "Whether a close counted this row with no id as a call, though other files had equal rows. False for today's rows."}
      - &raw_last_seen {name: last_seen, description: "For an archived row, the last close at which a file or table held it, such as 2026-08. Null for today's rows."}
  - name: int_llm__logged_costs
    description: >
      One row per line of costs: today's, and the archived ones that no file or table holds any more.
    columns:
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - {name: cost_date, description: "{{ doc('llm_cost_date') }}"}
      - {name: amount, description: "{{ doc('llm_cost_amount') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: problem, description: "{{ doc('llm_problem') }}"}
      - {name: currency, description: "{{ doc('llm_cost_currency') }}"}
      - {name: feature, description: "{{ doc('llm_cost_feature') }}"}
      - {name: team, description: "{{ doc('llm_cost_team') }}"}
      - {name: provider, description: "{{ doc('llm_cost_provider') }}"}
      - {name: description, description: "{{ doc('llm_cost_description') }}"}
      - *raw_last_seen
  - name: int_llm__logged_bills
    description: >
      One row per bill line: today's, and the archived ones whose days no bill covers any more.
    columns:
      - {name: source_file, description: The bill's file or table. An archived bill's file has its close after its name.}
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
      - {name: logged_file, description: "The bill's file or table, under its plain name."}
      - *raw_last_seen
  - name: int_llm__own_calls
    description: >
      One row per archived row with no id that its close counted as a call, though other files had equal rows.
    columns:
      - *closed_row_key
      - *closed_row_date
