models:
  - name: dim_llm__prices
    description: >
      One row per price, listed or your own, before any discount or conversion. A null rate is
      unknown, and 0 is free.
    config:
      contract: {enforced: true}
      meta: {grain: [price_id]}
    columns:
      - {name: price_id, data_type: string, description: "What the row applies to, and from when. It stays the same when the rates are corrected."}
      - {name: provider, data_type: string, description: Who bills.}
      - {name: model, data_type: string, description: The model.}
      - {name: service_tier, data_type: string, description: The tier that it applies to.}
      - {name: region, data_type: string, description: The region that it applies to. Null fits any.}
      - {name: time_band, data_type: string, description: peak or off_peak. Null fits any hour.}
      - {name: cache_mode, data_type: string, description: "explicit, for a cache that was asked for. Null fits any."}
      - {name: thinking_mode, data_type: string, description: on or off. Null fits any.}
      - {name: min_prompt_tokens, data_type: bigint, description: The least input per call that it applies to.}
      - {name: min_output_tokens, data_type: bigint, description: The least output per call that it applies to.}
      - {name: currency, data_type: string, description: The currency of its rates.}
      - {name: valid_from, data_type: timestamp, description: "Its first instant, in UTC. Null is open."}
      - {name: valid_to, data_type: timestamp, description: The first instant when it no longer holds. Null is open.}
      - {name: input_per_mtok, data_type: "decimal(19, 8)", description: Per million tokens of uncached text input.}
      - {name: input_audio_per_mtok, data_type: "decimal(19, 8)", description: Per million tokens of uncached audio input.}
      - {name: input_image_per_mtok, data_type: "decimal(19, 8)", description: Per million tokens of uncached image input.}
      - {name: cache_read_per_mtok, data_type: "decimal(19, 8)", description: Per million tokens of text read from the prompt cache.}
      - {name: cache_read_audio_per_mtok, data_type: "decimal(19, 8)", description: Per million tokens of audio read from the prompt cache.}
      - {name: cache_read_image_per_mtok, data_type: "decimal(19, 8)", description: Per million tokens of images read from the prompt cache.}
      - {name: cache_write_per_mtok, data_type: "decimal(19, 8)", description: Per million tokens written for the short life.}
      - {name: cache_write_long_per_mtok, data_type: "decimal(19, 8)", description: Per million tokens written for an hour or more.}
      - {name: output_per_mtok, data_type: "decimal(19, 8)", description: Per million tokens of text output.}
      - {name: output_audio_per_mtok, data_type: "decimal(19, 8)", description: Per million tokens of audio output.}
      - {name: output_image_per_mtok, data_type: "decimal(19, 8)", description: Per million tokens of image output.}
      - {name: response_hit_per_mtok, data_type: "decimal(19, 8)", description: Per million tokens of output served from your response cache.}
      - {name: response_write_per_mtok, data_type: "decimal(19, 8)", description: The premium per million tokens of output written to it.}
      - {name: web_search_per_k, data_type: "decimal(19, 8)", description: Per thousand searches.}
      - {name: is_override, data_type: boolean, description: Whether it comes from llm_price_overrides.}
      - {name: as_of, data_type: date, description: When it was last checked.}
      - {name: source, data_type: string, description: Where it comes from.}
