# A project that installs this one as a package does not get these tests.
unit_tests:
  - name: a_day_is_cut_at_each_change_of_price_if_the_hour_is_known_and_at_each_threshold
    model: int_llm__price_requests
    config: &only_here {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    given:
      - input: ref('int_llm__call_kinds')
        rows: [{<<: &kind {provider: acme, model: m, service_tier: standard, cost_basis: priced}, kind_key: 1}, {<<: *kind, kind_key: 2}]
      - input: ref('int_llm__call_times')
        rows:
          - &day {kind_key: 1, call_date: 2026-09-01, is_hour_known: true, day_starts_at: "2026-09-01", day_ends_at: "2026-09-02"}
          - {<<: *day, kind_key: 2, is_hour_known: false}
      - input: ref('int_llm__prices')
        rows:
          - &old {<<: &price {provider: acme, model: m, service_tier: standard, currency: USD, is_override: false, min_prompt_tokens: 0, min_output_tokens: 0}, price_id: old, valid_to: "2026-09-01 00:07:00"}
          - &new {<<: *price, price_id: new, valid_from: "2026-09-01 00:07:00"}
          - &long {<<: *price, price_id: long, min_prompt_tokens: 200001}
    expect:
      rows:
        - {kind_key: 1, starts_at: "2026-09-01 00:00:00", ends_at: "2026-09-01 00:07:00", prompt_from: 0, prompt_to: 200001}
        - {kind_key: 1, starts_at: "2026-09-01 00:07:00", ends_at: "2026-09-02 00:00:00", prompt_from: 0, prompt_to: 200001}
        - {kind_key: 1, starts_at: "2026-09-01 00:00:00", ends_at: "2026-09-01 00:07:00", prompt_from: 200001, prompt_to: null}
        - {kind_key: 1, starts_at: "2026-09-01 00:07:00", ends_at: "2026-09-02 00:00:00", prompt_from: 200001, prompt_to: null}
        - {kind_key: 2, starts_at: "2026-09-01 00:00:00", ends_at: "2026-09-02 00:00:00", prompt_from: 0, prompt_to: 200001}
        - {kind_key: 2, starts_at: "2026-09-01 00:00:00", ends_at: "2026-09-02 00:00:00", prompt_from: 200001, prompt_to: null}

  - name: a_price_starts_at_its_instant_and_its_threshold_and_needs_a_known_hour
    model: int_llm__chosen_prices
    config: *only_here
    overrides: &in_dollars {vars: {llm_currency: USD}}
    given:
      - input: ref('int_llm__price_requests')
        rows:
          - {<<: &request {provider: acme, model: m, is_listed: true, service_tier: standard, cost_basis: priced, call_date: 2026-09-01, time_band: off_peak, is_hour_known: true, starts_at: "2026-09-01", ends_at: "2026-09-02", prompt_from: 0, output_from: 0}, rate_key: 1, ends_at: "2026-09-01 00:07:00"}
          - {<<: *request, rate_key: 2, starts_at: "2026-09-01 00:07:00"}
          - {<<: *request, rate_key: 3, is_hour_known: false}
          - {<<: *request, rate_key: 4, is_hour_known: false, prompt_from: 200001}
      - {input: ref('int_llm__prices'), rows: [*old, *new, *long]}
      - &no_terms {input: ref('stg_llm__provider_terms'), rows: []}
      - &no_fx {input: ref('int_llm__fx_rates'), rows: []}
    expect:
      rows:
        - {rate_key: 1, alternative: actual, price_id: old, price_problem: null}
        - {rate_key: 1, alternative: list, price_id: old, price_problem: null}
        - {rate_key: 2, alternative: actual, price_id: new, price_problem: null}
        - {rate_key: 2, alternative: list, price_id: new, price_problem: null}
        - {rate_key: 3, alternative: actual, price_id: null, price_problem: unknown_hour}
        - {rate_key: 4, alternative: actual, price_id: long, price_problem: null}
        - {rate_key: 4, alternative: list, price_id: long, price_problem: null}

  - name: an_override_wins_then_the_price_list_then_the_region_and_no_tier_stands_in
    model: int_llm__chosen_prices
    config: *only_here
    overrides: *in_dollars
    given:
      - input: ref('int_llm__price_requests')
        rows:
          - {<<: *request, rate_key: 1, region: eu}
          - {<<: *request, rate_key: 2, model: n, service_tier: flex}
          - {<<: *request, rate_key: 3, model: n, service_tier: priority}
          - {<<: *request, rate_key: 4, provider: vertex, region: asia-east1}
      - input: ref('int_llm__prices')
        rows:
          - {<<: *price, price_id: anywhere}
          - {<<: *price, price_id: in_eu, region: eu}
          - {<<: *price, price_id: batch_in_eu, service_tier: batch, region: eu}
          - {<<: *price, price_id: own_batch, service_tier: batch, is_override: true}
          - {<<: *price, price_id: standard, model: n}
          - {<<: *price, price_id: flex_usd, model: n, service_tier: flex}
          - {<<: *price, price_id: flex_cny, model: n, service_tier: flex, currency: CNY}
          - {<<: *price, price_id: vertex_global, provider: vertex}
          - {<<: *price, price_id: vertex_regional, provider: vertex, region: us}
      - {input: ref('stg_llm__provider_terms'), rows: [{provider: acme, price_currency: CNY}]}
      - *no_fx
    expect:
      rows:
        - {rate_key: 1, alternative: actual, price_id: in_eu}
        - {rate_key: 1, alternative: list, price_id: in_eu}
        - {rate_key: 1, alternative: batch, price_id: own_batch}
        - {rate_key: 2, alternative: actual, price_id: flex_cny}
        - {rate_key: 2, alternative: list, price_id: flex_cny}
        - {rate_key: 3, alternative: actual, price_id: null}
        - {rate_key: 4, alternative: actual, price_id: vertex_regional}
        - {rate_key: 4, alternative: list, price_id: vertex_regional}

  - name: a_region_with_a_price_of_its_own_never_takes_the_general_one
    model: int_llm__chosen_prices
    config: *only_here
    overrides: {vars: {llm_currency: CNY}}
    given:
      - input: ref('int_llm__price_requests')
        rows:
          - {<<: *request, rate_key: 1, provider: bedrock, region: us-west-2}
          - {<<: *request, rate_key: 2, provider: bedrock, region: eu-west-1}
          - {<<: *request, rate_key: 3, provider: bedrock, region: eu-west-1, model: anthropic.m}
          - {<<: *request, rate_key: 4, region: fedramp}
          - {<<: *request, rate_key: 5, provider: qwen}
          - {<<: *request, rate_key: 6, provider: qwen, region: intl}
      - input: ref('int_llm__prices')
        rows:
          - {<<: *price, price_id: in_us, provider: bedrock}
          - {<<: *price, price_id: claude, provider: bedrock, model: anthropic.m}
          - {<<: *price, price_id: general}
          - {<<: *price, price_id: own, is_override: true}
          - {<<: *price, price_id: beijing, provider: qwen, currency: CNY}
          - {<<: *price, price_id: singapore, provider: qwen}
      - *no_terms
      - *no_fx
    expect:
      rows:
        - {rate_key: 1, alternative: actual, price_id: in_us}
        - {rate_key: 1, alternative: list, price_id: in_us}
        - {rate_key: 2, alternative: actual, price_id: null}
        - {rate_key: 3, alternative: actual, price_id: claude}
        - {rate_key: 3, alternative: list, price_id: claude}
        - {rate_key: 4, alternative: actual, price_id: own}
        - {rate_key: 5, alternative: actual, price_id: beijing}
        - {rate_key: 5, alternative: list, price_id: beijing}
        - {rate_key: 6, alternative: actual, price_id: singapore}
        - {rate_key: 6, alternative: list, price_id: singapore}

  - name: a_discount_is_for_list_prices_and_the_exchange_rate_is_that_of_the_calls_day
    model: int_llm__chosen_prices
    config: *only_here
    overrides: *in_dollars
    given:
      - input: ref('int_llm__price_requests')
        rows:
          - {<<: *request, rate_key: 1, time_band: peak}
          - {<<: *request, rate_key: 2, call_date: 2026-08-31}
          - {<<: *request, rate_key: 3, model: n}
      - input: ref('int_llm__prices')
        rows:
          - {<<: *price, price_id: by_day, currency: CNY, time_band: peak}
          - {<<: *price, price_id: by_night, currency: CNY, time_band: off_peak}
          - {<<: *price, price_id: own, model: n, currency: CNY, is_override: true}
      - {input: ref('stg_llm__provider_terms'), rows: [{provider: acme, discount_rate: "0.25", valid_from: 2026-09-01}]}
      - input: ref('int_llm__fx_rates')
        rows: [{currency: CNY, fx_rate: "0.14", valid_to: 2026-09-01}, {currency: CNY, fx_rate: "0.15", valid_from: 2026-09-01}]
    expect:
      rows:
        - {rate_key: 1, alternative: actual, price_id: by_day, discount_rate: "0.25", fx_rate: "0.15"}
        - {rate_key: 1, alternative: list, price_id: by_day, discount_rate: 0, fx_rate: "0.15"}
        - {rate_key: 1, alternative: off_peak, price_id: by_night, discount_rate: "0.25", fx_rate: "0.15"}
        - {rate_key: 2, alternative: actual, price_id: by_night, discount_rate: 0, fx_rate: "0.14"}
        - {rate_key: 2, alternative: list, price_id: by_night, discount_rate: 0, fx_rate: "0.14"}
        - {rate_key: 3, alternative: actual, price_id: own, discount_rate: 0, fx_rate: "0.15"}

  - name: a_cache_that_must_be_asked_for_is_your_own_unless_the_terms_say_otherwise
    model: int_llm__chosen_prices
    config: *only_here
    given:
      - input: ref('int_llm__price_requests')
        rows:
          - {<<: *request, rate_key: 1}
          - {<<: *request, rate_key: 2, model: eu.claude-x}
          - {<<: *request, rate_key: 3, provider: other}
      - {input: ref('int_llm__prices'), rows: []}
      - {input: ref('stg_llm__provider_terms'), rows: [{provider: other, cache_owner: own}]}
      - *no_fx
    expect:
      rows:
        - {rate_key: 1, default_cache_owner: platform}
        - {rate_key: 2, default_cache_owner: own}
        - {rate_key: 3, default_cache_owner: own}

  - name: a_discounted_and_converted_price_is_rounded_once
    model: int_llm__unit_prices
    config: *only_here
    given:
      - input: ref('int_llm__chosen_prices')
        rows:
          - {price_key: 1, price_id: list, discount_rate: "0.25", fx_rate: "0.14814814814815"}
          - {price_key: 2, price_id: own, discount_rate: 0, fx_rate: "0.14814814814815"}
      - input: ref('int_llm__prices')
        rows: [{price_id: list, input_per_mtok: "27", web_search_per_k: "5"}, &twice {price_id: own, input_per_mtok: "1"}, *twice]
      - {input: ref('int_llm__meters'), rows: [{meter: input, listed_per: 1000000}, {meter: web_search, listed_per: 1000}]}
    expect:
      rows:
        - {price_key: 1, meter: input, unit_price: "0.000003", native_unit_price: "0.00002025"}
        - {price_key: 1, meter: web_search, unit_price: "0.000555555555556", native_unit_price: "0.00375"}
        - {price_key: 2, meter: input, unit_price: "0.000000148148148148", native_unit_price: "0.000001"}

  - name: your_price_holds_for_every_spelling_and_only_image_rates_fall_back
    model: int_llm__prices
    config: *only_here
    given:
      - input: ref('stg_llm__prices')
        rows: [{provider: acme, model: m-20260101, currency: USD, is_override: true, input_per_mtok: 2, output_per_mtok: 8}]
      - {input: ref('stg_llm__provider_aliases'), rows: []}
      - {input: ref('stg_llm__model_aliases'), rows: [{alias: m-20260101, provider: acme, model: m}]}
    expect:
      rows:
        - {price_id: "own:acme:m:standard:USD", model: m, input_image_per_mtok: 2, input_audio_per_mtok: null, output_image_per_mtok: null}

  - name: an_alternative_costs_the_same_quantities_at_its_own_prices
    model: int_llm__alternative_costs
    config: *only_here
    given:
      - input: ref('int_llm__charges')
        rows: [{usage_key: 1, rate_key: 1, meter: input, quantity: 1000}, {usage_key: 1, rate_key: 1, meter: cache_read, quantity: 500}]
      - input: ref('int_llm__chosen_prices')
        rows: [{rate_key: 1, alternative: list, price_key: 1}, {rate_key: 1, alternative: batch, price_key: 2}]
      - input: ref('int_llm__unit_prices')
        rows:
          - {price_key: 1, meter: input, unit_price: "0.002"}
          - {price_key: 1, meter: cache_read, unit_price: "0.0002"}
          - {price_key: 2, meter: input, unit_price: "0.001"}
    expect:
      rows: [{alternative: list, cost: "2.1"}]

  - name: own_exchange_rate_serves_both_ways_and_wins_while_it_is_valid
    model: int_llm__fx_rates
    config: *only_here
    overrides: {vars: {llm_currency: USD}}
    given:
      - input: ref('stg_llm__fx_rates')
        rows:
          - {currency: USD, per_eur: "1.2", valid_from: "2026-01-01"}
          - {currency: CNY, per_eur: "9.6", valid_from: "2026-01-01"}
      - input: ref('stg_llm__fx_overrides')
        rows: [{from_currency: USD, to_currency: CNY, rate: "6.75", valid_from: 2026-03-01, valid_to: 2026-04-01}]
    expect:
      rows:
        - {currency: CNY, valid_from: 2026-01-01, valid_to: 2026-03-01, fx_rate: "0.125"}
        - {currency: CNY, valid_from: 2026-03-01, valid_to: 2026-04-01, fx_rate: "0.14814814814815"}
        - {currency: CNY, valid_from: 2026-04-01, valid_to: 9999-01-01, fx_rate: "0.125"}
        - {currency: EUR, valid_from: 2026-01-01, valid_to: 9999-01-01, fx_rate: "1.2"}
        - {currency: USD, valid_from: 1900-01-01, valid_to: 9999-01-01, fx_rate: "1"}

  - name: a_model_is_matched_by_an_exact_name_and_never_by_prefix
    model: int_llm__model_names
    config: *only_here
    given:
      - input: ref('int_llm__call_groups')
        rows:
          - {logged_model: m-20260101}
          - {logged_model: m-2}
          - {logged_model: maker/m}
          - {logged_model: prod}
          - {logged_model: prod, logged_provider: aws}
          - {logged_model: "arn:aws:bedrock:us-east-1:1:inference-profile/us.m"}
      - input: ref('int_llm__prices')
        rows: [{provider: maker, model: m, is_override: false}, {provider: bedrock, model: m, is_override: false}]
      - input: ref('stg_llm__model_aliases')
        rows:
          - {alias: m-20260101, provider: maker, model: m, is_default: "true"}
          - {alias: us.m, provider: bedrock, model: m, region: us, is_default: "true"}
      - {input: ref('stg_llm__provider_aliases'), rows: [{alias: aws, provider: bedrock}]}
      - {input: ref('stg_llm__alias_overrides'), rows: [{alias: prod, provider: maker, model: m}]}
      - {input: ref('int_llm__checked_bills'), rows: [{provider: maker, logged_model: m}]}
      - {input: ref('stg_llm__accepted_variances'), rows: []}
      - {input: ref('stg_llm__exclusions'), rows: []}
    expect:
      rows:
        - {logged_model: m-20260101, provider: maker, model: m, region: null, is_listed: true}
        - {logged_model: m-2, provider: null, model: m-2, region: null, is_listed: false}
        - {logged_model: maker/m, provider: maker, model: m, region: null, is_listed: true}
        - {logged_model: m, provider: maker, model: m, region: null, is_listed: true}
        - {logged_model: prod, provider: maker, model: m, region: null, is_listed: true}
        - {logged_model: prod, provider: bedrock, model: m, region: null, is_listed: true}
        - {logged_model: "arn:aws:bedrock:us-east-1:1:inference-profile/us.m", provider: bedrock, model: m, region: us, is_listed: true}
