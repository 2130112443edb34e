models:
  - name: stg_llm__calls
    description: >
      One row per row of calls that the input files or table hold now, of any date.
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
  - name: stg_llm__bills
    description: >
      One row per row of bills that the input files or table hold now, of any date.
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
  - name: stg_llm__costs
    description: >
      One row per row of costs that the input files or table hold now, of any date.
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
  - name: stg_llm__outcomes
    description: >
      One row per logged outcome of a session.
    columns:
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - {name: session_id, description: "The conversation or agent run, trimmed. Null rejects the row."}
      - {name: is_success, description: Whether the session succeeded. A blank is false.}
      - {name: reject_reason, description: "{{ doc('llm_reject_reason') }}"}
  - name: stg_llm__prices
    description: >
      One row per listed or overriding price, typed, with any problem.
    columns:
      - {name: provider, description: Who bills at this price.}
      - {name: model, description: The model that the price is for.}
      - {name: service_tier, description: The tier that it applies to. Null is standard.}
      - {name: region, description: "{{ doc('llm_rate_region') }}"}
      - {name: time_band, description: "{{ doc('llm_rate_time_band') }}"}
      - {name: cache_mode, description: "{{ doc('llm_rate_cache_mode') }}"}
      - {name: thinking_mode, description: "{{ doc('llm_rate_thinking_mode') }}"}
      - {name: min_prompt_tokens, description: The fewest input tokens per call that it applies to. Null is 0.}
      - {name: min_output_tokens, description: The fewest output tokens per call that it applies to. Null is 0.}
      - {name: currency, description: "{{ doc('llm_rate_currency') }}"}
      - {name: valid_from, description: "{{ doc('llm_rate_valid_from') }}"}
      - {name: valid_to, description: "{{ doc('llm_rate_valid_to') }}"}
      - &seed_as_of {name: as_of, description: The day on which the row was last checked against its source. Null if not given.}
      - &seed_source {name: source, description: Where the row comes from. Null if not given.}
      - {name: input_per_mtok, description: "{{ doc('llm_rate_input_per_mtok') }}"}
      - {name: output_per_mtok, description: "{{ doc('llm_rate_output_per_mtok') }}"}
      - {name: cache_read_per_mtok, description: "{{ doc('llm_rate_cache_read_per_mtok') }}"}
      - {name: cache_write_per_mtok, description: "{{ doc('llm_rate_cache_write_per_mtok') }}"}
      - {name: cache_write_long_per_mtok, description: "{{ doc('llm_rate_cache_write_long_per_mtok') }}"}
      - {name: input_audio_per_mtok, description: "{{ doc('llm_rate_input_audio_per_mtok') }}"}
      - {name: cache_read_audio_per_mtok, description: "{{ doc('llm_rate_cache_read_audio_per_mtok') }}"}
      - {name: output_audio_per_mtok, description: "{{ doc('llm_rate_output_audio_per_mtok') }}"}
      - {name: input_image_per_mtok, description: The price of a million uncached image input tokens. Null means the text price.}
      - {name: cache_read_image_per_mtok, description: The price of a million image tokens read from the prompt cache. Null means the text price.}
      - {name: output_image_per_mtok, description: "{{ doc('llm_rate_output_image_per_mtok') }}"}
      - {name: response_hit_per_mtok, description: "{{ doc('llm_rate_response_hit_per_mtok') }}"}
      - {name: response_write_per_mtok, description: "{{ doc('llm_rate_response_write_per_mtok') }}"}
      - {name: web_search_per_k, description: "{{ doc('llm_rate_web_search_per_k') }}"}
      - {name: is_override, description: "{{ doc('llm_rate_is_override') }}"}
      - &seed_source_file {name: source_file, description: "The seed's file, which findings name."}
      - &seed_row_text {name: row_text, description: "The row's cells as written, which findings quote."}
      - &seed_problem {name: problem, description: "The first required cell that is blank, or cell that cannot be read, which is then null. It fails the build. Null for a good row."}
  - name: stg_llm__alias_overrides
    description: >
      One row per row of llm_alias_overrides, typed, with any problem.
    columns:
      - {name: alias, description: "The name in your logs, such as a deployment's. Case does not matter."}
      - {name: provider, description: "Who bills for it. Null keeps the logged provider, or the model's usual one."}
      - {name: model, description: The model that the name stands for.}
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
  - name: stg_llm__fx_overrides
    description: >
      One row per row of llm_fx_overrides, typed, with any problem.
    columns:
      - {name: from_currency, description: The currency that is converted. It or to_currency must be llm_currency.}
      - {name: to_currency, description: The currency that it is converted into.}
      - {name: rate, description: Units of to_currency per unit of from_currency.}
      - &seed_valid_from {name: valid_from, description: "The first day on which the row holds, in llm_timezone. Null is open."}
      - &seed_valid_to {name: valid_to, description: The first day on which it no longer holds. Null is open.}
      - *seed_as_of
      - *seed_source
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
  - name: stg_llm__provider_terms
    description: >
      One row per row of llm_provider_terms, typed, with any problem.
    columns:
      - {name: provider, description: The provider that the terms are with.}
      - {name: price_currency, description: "The currency of the price list that you are billed from. Null prefers llm_currency, then USD."}
      - {name: discount_rate, description: "The share off list prices: 0.15 is 15%. Null is none."}
      - {name: cache_owner, description: "own or platform: whose saving the prompt cache is where the log does not say. Null is the provider's usual case."}
      - *seed_valid_from
      - *seed_valid_to
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
  - name: stg_llm__owners
    description: >
      One row per row of llm_owners, typed, with any problem.
    columns:
      - {name: match_on, description: "The field that picks the calls with no team: api_key, user_id or feature. They are tried in that order."}
      - {name: value, description: What that field must equal.}
      - {name: team, description: The team that answers for those calls.}
      - *seed_valid_from
      - *seed_valid_to
      - &seed_match_field {name: match_field, description: "The field of a call to compare: match_on, or key_ends for a key that is named by its ends alone."}
      - &seed_match_value {name: match_value, description: "What that field must equal. For a key that was cut short, it is the hash at its end."}
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
  - name: stg_llm__exclusions
    description: >
      One row per row of llm_exclusions, typed, with any problem.
    columns:
      - {name: match_on, description: "{{ doc('llm_exclusion_match_on') }}"}
      - {name: value, description: "{{ doc('llm_exclusion_value') }}"}
      - *seed_valid_from
      - *seed_valid_to
      - {name: reason, description: "{{ doc('llm_seed_reason') }}"}
      - {name: approved_by, description: "{{ doc('llm_seed_approved_by') }}"}
      - *seed_match_field
      - *seed_match_value
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
  - name: stg_llm__late_files
    description: >
      One row per row of llm_late_files, typed, with any problem.
    columns:
      - {name: named_file, description: "The seed's column source_file: the file or table with the late rows."}
      - {name: treatment, description: "adds if its late rows are further calls or costs, or replaces if they correct archived ones."}
      - {name: reason, description: "{{ doc('llm_seed_reason') }}"}
      - {name: approved_by, description: "{{ doc('llm_seed_approved_by') }}"}
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
  - name: stg_llm__shared_cost_rules
    description: >
      One row per row of llm_shared_cost_rules, typed, with any problem.
    columns:
      - {name: feature, description: The feature whose cost with no team is shared.}
      - {name: driver, description: "What it is split by: the teams' own calls, tokens or cost, even shares, or fixed weights."}
      - {name: period, description: "month or day: how long the teams' usage is summed for a split. Null is month."}
      - {name: team, description: The team that takes a share of a fixed split. Null for other drivers.}
      - {name: weight, description: "That team's weight, 0 or more. Its share is this over the sum of the weights. Null for other drivers."}
      - *seed_valid_from
      - *seed_valid_to
      - {name: description, description: Why it is split this way. Null if not given.}
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
  - name: stg_llm__budgets
    description: >
      One row per row of llm_budgets, typed, with any problem.
    columns:
      - {name: scope, description: "What the budget is for: total, team, biz_line, feature or model."}
      - {name: name, description: "The team, business line, feature or model. Null for the total."}
      - {name: monthly_amount, description: "The budget for one month, in llm_currency."}
      - *seed_valid_from
      - *seed_valid_to
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
  - name: stg_llm__cache_investments
    description: >
      One row per row of llm_cache_investments, typed, with any problem.
    columns:
      - {name: date, description: The day on which the sum was spent.}
      - {name: amount, description: "What was spent on building a cache, in llm_currency."}
      - {name: description, description: What it was spent on. Null if not given.}
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
  - name: stg_llm__accepted_variances
    description: >
      One row per row of llm_accepted_variances, typed, with any problem.
    columns:
      - {name: month, description: "The month of the bill. It is written as 2026-08, and read as its first day."}
      - {name: provider, description: Who sent the bill.}
      - {name: model, description: The model on the reconciliation's row. Null is (all).}
      - {name: amount, description: "The difference that is accepted, ledger less billed, in llm_currency. Rows for one month and model add up."}
      - {name: reason, description: "{{ doc('llm_seed_reason') }}"}
      - {name: approved_by, description: "{{ doc('llm_seed_approved_by') }}"}
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
  - name: stg_llm__provider_aliases
    description: >
      One row per row of llm_provider_aliases, typed, with any problem.
    columns:
      - {name: alias, description: Another spelling of a provider.}
      - {name: provider, description: "The provider, as llm_list_prices names it."}
      - *seed_as_of
      - *seed_source
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
  - name: stg_llm__model_aliases
    description: >
      One row per row of llm_model_aliases, typed, with any problem.
    columns:
      - {name: alias, description: Another exact name of the model.}
      - {name: provider, description: The provider that uses this name.}
      - {name: model, description: "The model, as llm_list_prices names it."}
      - {name: region, description: The region that the name implies. Null if it implies none.}
      - {name: is_default, description: true if the name means this provider where a log names none.}
      - *seed_as_of
      - *seed_source
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
  - name: stg_llm__peak_windows
    description: >
      One row per row of llm_peak_windows, typed, with any problem.
    columns:
      - {name: provider, description: The provider whose prices depend on the hour.}
      - {name: time_band, description: "peak or off_peak. Where both fit, as on a holiday, off_peak wins."}
      - {name: valid_from, description: "{{ doc('llm_rate_valid_from') }}"}
      - {name: valid_to, description: "{{ doc('llm_rate_valid_to') }}"}
      - {name: weekdays, description: "The days that it holds on, in UTC, as digits: 12345 is Monday to Friday. Null is every day."}
      - {name: starts_at, description: "The first minute of the window in UTC, such as 08:30. Null is 00:00."}
      - {name: ends_at, description: "The first minute after the window, in UTC. Null is 24:00."}
      - *seed_as_of
      - *seed_source
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
  - name: stg_llm__fx_rates
    description: >
      One row per row of llm_fx_rates, typed, with any problem.
    columns:
      - {name: currency, description: "The currency, such as USD."}
      - {name: per_eur, description: "Units of it per euro: the European Central Bank's last rate before valid_from."}
      - *seed_valid_from
      - *seed_valid_to
      - *seed_as_of
      - *seed_source
      - *seed_source_file
      - *seed_row_text
      - *seed_problem
