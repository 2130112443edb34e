models:
  - name: fct_llm__calls
    description: >
      One row per call, or per logged sum of calls, after duplicates and exclusions. Priced at the
      rate in force when it was made. A null cost means unpriced, never free. It is a view over
      the logs as the last build read them.
    config:
      contract: {enforced: true}
    columns:
      - {name: request_id, data_type: string, description: "The id in the log, if it has one."}
      - {name: called_at, data_type: timestamp, description: "When the call started, in UTC."}
      - {name: call_date, data_type: date, description: "{{ doc('llm_call_date') }}"}
      - {name: provider, data_type: string, description: "Who bills the call, as the price book names it."}
      - {name: model, data_type: string, description: "The model, as the price book names it."}
      - {name: team, data_type: string, description: "The team in the log, else its business line, else its owner in llm_owners."}
      - {name: biz_line, data_type: string, description: "The business line in the log, else the team."}
      - {name: feature, data_type: string, description: The product feature that made the call.}
      - {name: user_id, data_type: string, description: The user that the call served.}
      - {name: session_id, data_type: string, description: The conversation or agent run.}
      - {name: operation_id, data_type: string, description: "The user action, which may take many calls."}
      - {name: api_key, data_type: string, description: "The name or id of the key. One that looks like a secret is cut short."}
      - {name: calls, data_type: bigint, description: How many calls the row stands for.}
      - {name: input_tokens, data_type: bigint, description: "All input, cache reads and writes included."}
      - {name: cached_tokens, data_type: bigint, description: Input read from the prompt cache.}
      - {name: cache_write_tokens, data_type: bigint, description: Input written to the prompt cache.}
      - {name: cache_write_long_tokens, data_type: bigint, description: The part of the writes that is kept for an hour or more.}
      - {name: input_audio_tokens, data_type: bigint, description: The audio part of the input.}
      - {name: cached_audio_tokens, data_type: bigint, description: Audio input read from the cache.}
      - {name: input_image_tokens, data_type: bigint, description: The image part of the input.}
      - {name: cached_image_tokens, data_type: bigint, description: Image input read from the cache.}
      - {name: output_tokens, data_type: bigint, description: "All output, reasoning included."}
      - {name: reasoning_tokens, data_type: bigint, description: The part of the output that was reasoning.}
      - {name: output_audio_tokens, data_type: bigint, description: The audio part of the output.}
      - {name: output_image_tokens, data_type: bigint, description: The image part of the output.}
      - {name: web_searches, data_type: bigint, description: Billable searches.}
      - {name: service_tier, data_type: string, description: "The tier, such as standard, batch or priority."}
      - {name: region, data_type: string, description: The region in the log or in the model's name.}
      - {name: time_band, data_type: string, description: "peak or off_peak, where the price depends on the hour."}
      - {name: status, data_type: string, description: ok or error.}
      - {name: response_cache, data_type: string, description: "hit, write or gateway_hit, where a response cache took part."}
      - {name: cache_owner, data_type: string, description: "own or platform: whose doing the prompt cache is."}
      - {name: cost, data_type: "decimal(34, 18)", description: "Exact and unrounded, in llm_currency."}
      - {name: cost_basis, data_type: string, description: "{{ doc('llm_cost_basis') }}"}
      - {name: no_cache_cost, data_type: "decimal(34, 18)", description: The same call at the same price with no cache at all.}
      - {name: logged_cost, data_type: "decimal(34, 18)", description: "What the logger reckoned, in llm_currency. Booked only where the call has no usage."}
      - {name: price_id, data_type: string, description: The row of dim_llm__prices that was applied. Null unless cost_basis is priced.}
      - {name: price_currency, data_type: string, description: "{{ doc('llm_price_currency') }}"}
      - {name: discount_rate, data_type: "decimal(5, 4)", description: "{{ doc('llm_discount_rate') }}"}
      - {name: fx_rate, data_type: "decimal(20, 14)", description: "{{ doc('llm_fx_rate') }}"}
      - {name: fx_source, data_type: string, description: Where that rate comes from.}
      - {name: price_as_of, data_type: date, description: When the price was last checked.}
      - {name: price_source, data_type: string, description: Where the price comes from.}
      - {name: source_file, data_type: string, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, data_type: bigint, description: "{{ doc('llm_source_row') }}"}
