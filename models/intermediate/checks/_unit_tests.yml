# A project that installs this one as a package does not get these tests.
unit_tests:
  # Each model's calls cost 100 at list prices, and 80 after a discount. The tolerance is 5%.
  - name: a_logger_disagrees_only_if_it_is_far_from_both_the_cost_and_the_list_cost
    model: int_llm__logger_issues
    config: &only_here {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    overrides: {vars: {llm_reconciliation_tolerance: 0.05, llm_reconciliation_floor: 0.1}}
    given:
      - {input: ref('int_llm__calls'), rows: []}
      - {input: ref('int_llm__rates'), rows: []}
      - {input: ref('int_llm__call_kinds'), rows: [{kind_key: 1, log_folder: litellm, cost_basis: priced}]}
      - input: ref('int_llm__usage_daily')
        rows:
          - {<<: &day {kind_key: 1, usage_key: 1, call_date: 2026-08-03, has_logged_cost: true, cost: 80}, model: near_cost, logged_cost: 84, row_count: 1}
          - {<<: *day, model: near_list, logged_cost: 95, row_count: 2}
          - {<<: *day, model: near_list, has_logged_cost: false, row_count: 3}
          - {<<: *day, model: between, logged_cost: "84.01", row_count: 4}
          - {<<: *day, model: within_floor, usage_key: 2, cost: "0.08", logged_cost: "0.2", row_count: 5}
      - {input: ref('int_llm__alternative_costs'), rows: [{usage_key: 1, alternative: list, cost: 100}, {usage_key: 2, alternative: list, cost: "0.1"}]}
      - {input: ref('int_llm__fx_rates'), rows: [{currency: USD, fx_rate: 1}]}
    expect:
      rows: [{kind: logger_disagrees, source_file: litellm, row_count: 4}]

  - name: a_logged_cost_off_openrouters_headline_price_is_reported_however_small
    model: int_llm__logger_issues
    config: *only_here
    overrides: {vars: {llm_reconciliation_tolerance: 0.05, llm_reconciliation_floor: 0.1}}
    given:
      - input: ref('int_llm__calls')
        rows:
          - {source_file: dearer, rate_key: 1, cost_basis: priced, logged_cost: "0.06"}
          - {source_file: the same, rate_key: 2, cost_basis: priced, logged_cost: "0.04"}
      - {input: ref('int_llm__rates'), rows: [{rate_key: 1, dollar_fx_rate: 1}, {rate_key: 2, dollar_fx_rate: 1}]}
      - {input: ref('int_llm__call_kinds'), rows: []}
      - input: ref('int_llm__usage_daily')
        rows:
          - {rate_key: 1, provider: openrouter, cost: "0.04", logged_cost: "0.06"}
          - {rate_key: 2, provider: openrouter, cost: "0.04", logged_cost: "0.04"}
      - {input: ref('int_llm__alternative_costs'), rows: []}
      - {input: ref('int_llm__fx_rates'), rows: []}
    expect:
      rows: [{kind: assumed_usage, source_file: dearer, row_count: 1}]
