models:
  - name: rpt_llm__cache_monthly
    description: >
      One row per month and model. No-cache cost less book cost is saving plus platform saving.
    config:
      contract: {enforced: true}
      meta: {grain: [month_start, model]}
    columns:
      - {name: month_start, data_type: date, description: The month's first day.}
      - {name: model, data_type: string, description: The model.}
      - {name: calls, data_type: bigint, description: The calls.}
      - {name: input_tokens, data_type: bigint, description: All input tokens.}
      - {name: output_tokens, data_type: bigint, description: All output tokens.}
      - {name: cached_tokens, data_type: bigint, description: Input read from the prompt cache.}
      - {name: cache_write_tokens, data_type: bigint, description: Input written to the prompt cache.}
      - {name: response_hit_tokens, data_type: bigint, description: Output served from a response cache or the gateway's.}
      - {name: response_write_tokens, data_type: bigint, description: Output written to the response cache.}
      - {name: book_cost, data_type: "decimal(34, 18)", description: What the calls cost.}
      - {name: no_cache_cost, data_type: "decimal(34, 18)", description: The same calls at the same prices with no cache at all.}
      - {name: saving, data_type: "decimal(34, 18)", description: "What your own caches saved, net of write premiums. It can be negative."}
      - {name: platform_saving, data_type: "decimal(34, 18)", description: What the providers' automatic caches saved.}
      - {name: saving_rate, data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}", description: Saving over no-cache cost.}
      - {name: effective_price, data_type: "decimal(34, 18)", description: Book cost per million output tokens.}
      - {name: prompt_hit_rate, data_type: *double, description: Cached over all input tokens.}
      - {name: response_hit_rate, data_type: *double, description: The output tokens of hits over all output tokens.}
