# A project that installs this one as a package does not get these tests.
unit_tests:
  - name: each_token_is_charged_at_one_rate_and_an_unknown_rate_is_not_free
    model: fct_llm__calls
    config: &only_here {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    given:
      - input: ref('int_llm__calls')
        rows:
          - {<<: &unused {rate_key: 1, input_tokens: 0, cached_tokens: 0, cache_write_tokens: 0, cache_write_long_tokens: 0, input_audio_tokens: 0, cached_audio_tokens: 0, input_image_tokens: 0, cached_image_tokens: 0, output_tokens: 0, output_audio_tokens: 0, output_image_tokens: 0, web_searches: 0}, request_id: failed, rate_key: 2}
          - {<<: *unused, request_id: caches, input_tokens: 61000, cached_tokens: 50000, cache_write_tokens: 10000, cache_write_long_tokens: 6000, output_tokens: 2000, web_searches: 3}
          - {<<: *unused, request_id: audio, input_tokens: 1000, cached_tokens: 300, input_audio_tokens: 600, cached_audio_tokens: 100}
          - {<<: *unused, request_id: hit, input_tokens: 1000, output_tokens: 1000, response_cache: hit}
          - {<<: *unused, request_id: write, input_tokens: 1000, output_tokens: 1000, response_cache: write}
          - {<<: *unused, request_id: gateway, input_tokens: 1000, response_cache: gateway_hit}
          - {<<: *unused, request_id: charged, rate_key: 2, input_tokens: 1000, charged_cost: "0.5"}
          - {<<: *unused, request_id: no_rate, output_tokens: 10, output_image_tokens: 10}
      - input: ref('int_llm__rates')
        rows:
          - {rate_key: 1, input_rate: "0.000002", cache_read_rate: "0.0000002", cache_write_rate: "0.0000025", cache_write_long_rate: "0.000004", output_rate: "0.00001", web_search_rate: "0.01", input_audio_rate: "0.00003", cache_read_audio_rate: "0", response_hit_rate: "0.000001", response_write_rate: "0.000005"}
          - {rate_key: 2}
    expect:
      rows:
        - {request_id: failed, cost: "0", no_cache_cost: "0"}
        - {request_id: caches, cost: "0.096", no_cache_cost: "0.172"}
        - {request_id: audio, cost: "0.01544", no_cache_cost: "0.0188"}
        - {request_id: hit, cost: "0.003", no_cache_cost: "0.012"}
        - {request_id: write, cost: "0.017", no_cache_cost: "0.012"}
        - {request_id: gateway, cost: "0", no_cache_cost: "0.002"}
        - {request_id: charged, cost: "0.5", no_cache_cost: "0.5"}
        - {request_id: no_rate, cost: null, no_cache_cost: null}

  - name: a_charge_is_its_quantity_times_its_unit_price_or_an_amount_booked_whole
    model: fct_llm__charges
    config: *only_here
    given:
      - {input: ref('int_llm__gate'), rows: []}
      - {input: ref('int_llm__call_kinds'), rows: [{kind_key: 1, cost_basis: priced}, {kind_key: 2, cost_basis: logged}]}
      - input: ref('int_llm__usage_daily')
        rows:
          - {<<: *unused, kind_key: 1, input_tokens: 61000, cached_tokens: 50000, cache_write_tokens: 10000, cache_write_long_tokens: 6000, web_searches: 3}
          - {<<: *unused, kind_key: 1, input_tokens: 500}
          - {<<: *unused, kind_key: 1, input_tokens: 7, response_cache: gateway_hit}
          - {<<: *unused, kind_key: 2, cost: 36}
      - input: ref('int_llm__rates')
        rows: [{rate_key: 1, input_rate: "0.000002", cache_read_rate: "0.0000002", cache_write_rate: "0.0000025", cache_write_long_rate: "0.000004", web_search_rate: "0.01"}]
    expect:
      rows:
        - {meter: input, quantity: 1500, cost: "0.003"}
        - {meter: cache_read, quantity: 50000, cost: "0.01"}
        - {meter: cache_write, quantity: 4000, cost: "0.01"}
        - {meter: cache_write_long, quantity: 6000, cost: "0.024"}
        - {meter: web_search, quantity: 3, cost: "0.03"}
        - {meter: logged, quantity: null, cost: 36}
