models:
  - name: rpt_llm__monthly
    description: >
      One row per month with any cost or call: the sum of rpt_llm__cache_monthly, with the month's
      whole cost and the cache's payback.
    config:
      contract: {enforced: true}
      meta: {grain: [month_start]}
    columns:
      - {name: month_start, data_type: date, description: The month's first day.}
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
      - {name: cost, data_type: "decimal(34, 18)", description: Book cost plus costs/.}
      - {name: untagged_share, data_type: *double, description: The share of cost that has no team and no rule.}
      - {name: cumulative_saving, data_type: "decimal(34, 18)", description: Your own saving since the month of the first investment. Null before it.}
      - {name: cumulative_investment, data_type: "decimal(34, 18)", description: The cache investments up to the month's end.}
      - {name: payback_progress, data_type: *double, description: Cumulative saving over cumulative investment. 1 is paid back.}
      - {name: is_complete, data_type: boolean, description: Whether the month's last day is not after the last day with data.}
