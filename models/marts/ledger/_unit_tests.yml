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

  - name: a_variance_is_fine_up_to_the_tolerance_the_floor_or_what_was_accepted
    model: rpt_llm__reconciliation
    config: *only_here
    overrides: {vars: {llm_reconciliation_tolerance: 0.05, llm_reconciliation_floor: 0.1}}
    given:
      - input: ref('int_llm__bill_comparison')
        rows:
          - {<<: &day {provider: acme, month_start: 2026-08-01, period: day, bill_date: 2026-08-09, last_billed_day: 2026-08-10, is_covered: true, is_billed: true, is_logged: true, has_billed_tokens: false, billed_cost: "100"}, model: at_tolerance, ledger_cost: "105"}
          - {<<: *day, model: past_tolerance, ledger_cost: "105.000001"}
          - {<<: *day, model: at_floor, billed_cost: "0.1", ledger_cost: "0.2"}
          - {<<: *day, model: understood, ledger_cost: "70"}
          - {<<: *day, model: last_day, bill_date: 2026-08-10, ledger_cost: "150"}
          - {<<: *day, model: unbilled, is_covered: false, billed_cost: "0", ledger_cost: "9"}
      - input: ref('stg_llm__accepted_variances')
        rows: [{month: 2026-08-01, provider: acme, model: understood, amount: "-30"}]
      - input: ref('int_llm__model_names')
        rows: [{logged_provider: acme, logged_model: understood, model: understood}]
      - {input: ref('llm_provider_aliases'), rows: []}
    expect:
      rows:
        - {model: at_tolerance, variance: "5", uncovered_cost: "0", status: ok}
        - {model: past_tolerance, variance: "5.000001", uncovered_cost: "0", status: breach}
        - {model: at_floor, variance: "0.1", uncovered_cost: "0", status: ok}
        - {model: understood, variance: "-30", uncovered_cost: "0", status: accepted}
        - {model: last_day, variance: "50", uncovered_cost: "0", status: pending}
        - {model: unbilled, variance: null, uncovered_cost: "9", status: pending}

  - name: unlogged_output_is_usage_at_the_output_rate_and_the_rest_is_price
    model: rpt_llm__reconciliation
    config: *only_here
    given:
      - input: ref('int_llm__bill_comparison')
        rows:
          - {<<: [&tokens {has_billed_tokens: true, ledger_cost: "60", ledger_prompt_cost: "10", logged_input_tokens: 1000, logged_output_tokens: 1000, billed_input_tokens: 1000}, *day], model: usage, billed_output_tokens: 2000, billed_cost: "110"}
          - {<<: [*tokens, *day], model: price, billed_output_tokens: 1100, billed_cost: "130"}
      - {input: ref('stg_llm__accepted_variances'), rows: []}
      - {input: ref('int_llm__model_names'), rows: []}
      - {input: ref('llm_provider_aliases'), rows: []}
    expect:
      rows:
        - {model: usage, usage_variance: "-50", price_variance: "0", cause: unlogged_usage}
        - {model: price, usage_variance: "-5", price_variance: "-65", cause: price_mismatch}
