# A project that installs this one as a package does not get these tests.
unit_tests:
  - name: discount_is_for_list_prices_and_a_converted_rate_is_rounded_once
    model: int_llm__rates
    config: &only_here {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    given:
      - input: ref('int_llm__price_slots')
        rows:
          - {rate_key: 1, call_date: 2026-09-01, provider: acme, price_id: list, is_charged: false}
          - {rate_key: 2, call_date: 2026-09-01, provider: acme, price_id: own, is_charged: false}
          - {rate_key: 3, call_date: 2026-08-31, provider: acme, price_id: list, is_charged: false}
      - input: ref('int_llm__prices')
        rows:
          - {price_id: list, is_override: false, currency: CNY, input_per_mtok: "27", web_search_per_k: "5"}
          - {price_id: own, is_override: true, currency: CNY, input_per_mtok: "1"}
      - input: ref('stg_llm__provider_terms')
        rows: [{provider: acme, discount_rate: "0.25", valid_from: 2026-09-01}]
      - input: ref('int_llm__fx_rates')
        rows: [{currency: CNY, fx_rate: "0.14814814814815"}]
    expect:
      rows:
        - {rate_key: 1, input_rate: "0.000003", native_input_rate: "0.00002025", web_search_rate: "0.000555555555556"}
        - {rate_key: 2, input_rate: "0.000000148148148148", native_input_rate: "0.000001", web_search_rate: null}
        - {rate_key: 3, input_rate: "0.000004", native_input_rate: "0.000027", web_search_rate: "0.000740740740741"}

  - name: own_exchange_rate_serves_both_ways_and_wins_while_it_is_valid
    model: int_llm__fx_rates
    config: *only_here
    overrides: {vars: {llm_currency: USD}}
    given:
      - input: ref('llm_fx_rates')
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
      - input: ref('llm_model_aliases')
        rows:
          - {alias: m-20260101, provider: maker, model: m, is_default: "true"}
          - {alias: us.m, provider: bedrock, model: m, region: us, is_default: "true"}
      - {input: ref('llm_provider_aliases'), rows: [{alias: aws, provider: bedrock}]}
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
