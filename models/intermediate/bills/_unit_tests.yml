# A project that installs this one as a package does not get these tests.
unit_tests:
  - name: a_day_stated_twice_counts_once_and_only_a_last_day_may_differ
    model: int_llm__bill_versions
    config: &only_here {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    given:
      - input: ref('int_llm__bill_lines')
        rows:
          - {<<: &line {account: bills, provider: acme, measure: money, period: day, month_start: 2026-08-01, currency: USD, input_tokens: 0, output_tokens: 0}, source_file: early, period_start: 2026-08-01, last_day: 2026-08-01, amount: "7"}
          - {<<: *line, source_file: early, period_start: 2026-08-02, last_day: 2026-08-02, amount: "1"}
          - {<<: *line, source_file: late, period_start: 2026-08-01, last_day: 2026-08-01, amount: "8"}
          - {<<: *line, source_file: late, period_start: 2026-08-02, last_day: 2026-08-02, amount: "2"}
          - {<<: *line, source_file: late, period_start: 2026-08-03, last_day: 2026-08-03, amount: "3"}
          - {<<: *line, account: other, source_file: days, period_start: 2026-08-02, last_day: 2026-08-02, amount: "4"}
          - {<<: *line, account: other, source_file: invoice, period: month, period_start: 2026-08-01, last_day: 2026-08-31, amount: "90"}
    expect:
      rows:
        - {source_file: early, period_start: 2026-08-01, is_current: false, conflicts_with: late}
        - {source_file: early, period_start: 2026-08-02, is_current: false, conflicts_with: null}
        - {source_file: late, period_start: 2026-08-01, is_current: true, conflicts_with: null}
        - {source_file: late, period_start: 2026-08-02, is_current: true, conflicts_with: null}
        - {source_file: late, period_start: 2026-08-03, is_current: true, conflicts_with: null}
        - {source_file: days, period_start: 2026-08-02, is_current: false, conflicts_with: null}
        - {source_file: invoice, period_start: 2026-08-01, is_current: true, conflicts_with: null}

  - name: a_last_day_gives_way_only_to_one_that_has_all_of_it
    model: int_llm__bill_versions
    config: *only_here
    given:
      - input: ref('int_llm__bill_lines')
        rows:
          - {<<: &first {<<: *line, period_start: 2026-08-01, last_day: 2026-08-01, model: a}, source_file: long, amount: "15"}
          - {<<: *first, source_file: long, model: b, amount: "5"}
          - {<<: *first, source_file: long, period_start: 2026-08-02, last_day: 2026-08-02, amount: "15"}
          - {<<: *first, source_file: less, amount: "14"}
          - {<<: *first, source_file: less_in_all, model: null, amount: "19"}
          - {<<: *first, source_file: more, amount: "16"}
          - {<<: *first, source_file: more_in_all, model: null, amount: "21"}
          - {<<: *first, source_file: other_model, model: c, amount: "1"}
          - {<<: *first, source_file: other_currency, model: null, currency: EUR, amount: "1"}
          - {<<: *first, source_file: credit_note, model: null, amount: "-500"}
    expect:
      rows:
        - {source_file: long, conflicts_with: null}
        - {source_file: long, conflicts_with: null}
        - {source_file: less, conflicts_with: null}
        - {source_file: less_in_all, conflicts_with: null}
        - {source_file: more, conflicts_with: long}
        - {source_file: more_in_all, conflicts_with: long}
        - {source_file: other_model, conflicts_with: long}
        - {source_file: other_currency, conflicts_with: long}
        - {source_file: credit_note, conflicts_with: long}

  - name: a_zone_holds_until_halfway_to_the_next_bill_or_the_end_of_its_own
    model: int_llm__bill_zones
    config: *only_here
    given:
      - input: ref('int_llm__bill_spans')
        rows:
          - {provider: acme, timezone: UTC, first_day: 2026-05-01, starts_at: "2026-05-01 00:00:00", ends_at: "2026-06-01 00:00:00"}
          - {provider: acme, timezone: Etc/GMT-8, first_day: 2026-06-01, starts_at: "2026-05-31 16:00:00", ends_at: "2026-06-30 16:00:00"}
          - {provider: acme, timezone: Etc/GMT-8, first_day: 2026-06-02, starts_at: "2026-06-01 16:00:00", ends_at: "2026-06-02 16:00:00"}
          - {provider: acme, timezone: UTC, first_day: 2026-07-02, starts_at: "2026-07-02 00:00:00", ends_at: "2026-07-03 00:00:00"}
    expect:
      rows:
        - {timezone: UTC, valid_from: null, valid_to: "2026-06-01 00:00:00"}
        - {timezone: Etc/GMT-8, valid_from: "2026-06-01 00:00:00", valid_to: "2026-07-01 08:00:00"}
        - {timezone: UTC, valid_from: "2026-07-01 08:00:00", valid_to: null}

  - name: zones_conflict_only_on_a_shared_day_and_a_seam_between_two_is_reported
    model: int_llm__bill_issues
    config: *only_here
    given:
      - {input: ref('int_llm__bill_versions'), rows: []}
      - input: ref('int_llm__bill_spans')
        rows:
          - {<<: &may {first_day: 2026-05-01, last_day: 2026-05-31, timezone: UTC, ends_at: "2026-06-01 00:00:00"}, provider: a, source_file: may}
          - {provider: a, source_file: june, timezone: Etc/GMT-8, first_day: 2026-06-01, last_day: 2026-06-30, starts_at: "2026-05-31 16:00:00"}
          - {<<: *may, provider: b, source_file: utc}
          - {<<: *may, provider: b, source_file: overlaps, timezone: Etc/GMT-8, first_day: 2026-05-31}
          - {<<: *may, provider: c, source_file: by_place, timezone: Asia/Shanghai}
          - {<<: *may, provider: c, source_file: by_offset, timezone: Etc/GMT-8}
    expect:
      rows: [{kind: partial_bill, source_file: june}, {kind: conflicting_bill, source_file: overlaps}]

  - name: the_ledger_awaits_a_bill_for_calls_and_a_providers_costs_at_the_rate_of_the_months_first_day
    model: int_llm__billable_costs
    config: *only_here
    given:
      - {input: ref('int_llm__gate'), rows: []}
      - {input: ref('int_llm__billed'), rows: [{provider: bills_only, measure: money}]}
      - input: ref('int_llm__usage_daily')
        rows:
          - {<<: &used {provider: acme, model: a, bill_date: 2026-08-20, rate_key: 1, price_currency: EUR, cost: "1"}, native_cost: "200", native_search_cost: "5"}
          - {<<: *used, native_cost: "7", native_search_cost: "0", response_cache: gateway_hit}
      - {input: ref('int_llm__rates'), rows: [{rate_key: 1, fx_rate: "3"}]}
      - input: ref('int_llm__fx_rates')
        rows: [{currency: EUR, valid_to: 2026-08-15, fx_rate: "2"}, {currency: EUR, valid_from: 2026-08-15, fx_rate: "3"}]
      - input: ref('int_llm__other_costs')
        rows:
          - {<<: &cost {cost_date: 2026-08-20, currency: EUR, fx_rate: "3"}, provider: acme, amount: "30"}
          - {<<: *cost, provider: acme, cost_date: 2026-09-01, amount: "35"}
          - {<<: *cost, provider: bills_only, amount: "40"}
          - {<<: *cost, provider: landlord, amount: "50"}
          - {<<: *cost, amount: "60"}
    expect:
      rows:
        - {provider: acme, model: a, is_fee: false, amount: "195", fx_rate: "2"}
        - {provider: acme, model: a, is_fee: true, amount: "5", fx_rate: "2"}
        - {provider: acme, model: null, is_fee: true, amount: "30", fx_rate: "2"}
        - {provider: bills_only, model: null, is_fee: true, amount: "40", fx_rate: "2"}

  - name: fees_costs_and_models_in_doubt_are_compared_on_other
    model: int_llm__compared_lines
    config: *only_here
    given:
      - input: ref('int_llm__billed')
        rows:
          - {<<: &billed {month_start: 2026-08-01, period: day, period_start: 2026-08-01, measure: money, fx_rate: "1"}, provider: doubt, model: a, amount: "100"}
          - {<<: *billed, provider: doubt, model: (unknown), amount: "7"}
          - {<<: *billed, provider: fees, model: a, amount: "20"}
          - {<<: *billed, provider: fees, amount: "4"}
          - {<<: *billed, provider: whole, period: month, amount: "1002"}
      - input: ref('int_llm__billable_costs')
        rows:
          - {<<: &tokens {month_start: 2026-08-01, bill_date: 2026-08-01, fx_rate: "1", is_fee: false}, provider: doubt, model: a, amount: "200"}
          - {<<: &fee {<<: *tokens, is_fee: true}, provider: doubt, model: a, amount: "1"}
          - {<<: *tokens, provider: doubt, model: b, amount: "7"}
          - {<<: *fee, provider: doubt, amount: "30"}
          - {<<: *fee, provider: fees, model: a, amount: "4"}
          - {<<: *tokens, provider: whole, model: a, fx_rate: "2", amount: "1"}
          - {<<: *fee, provider: whole, fx_rate: "2", amount: "500"}
    expect:
      rows:
        - {side: money, provider: doubt, model: a, period: day, cost: "100", fee_cost: "0"}
        - {side: ledger, provider: doubt, model: a, period: day, cost: "201", fee_cost: "1"}
        - {side: money, provider: doubt, model: (other), period: day, cost: "7", fee_cost: "0"}
        - {side: ledger, provider: doubt, model: (other), period: day, cost: "37", fee_cost: "30"}
        - {side: money, provider: fees, model: a, period: day, cost: "20", fee_cost: "0"}
        - {side: money, provider: fees, model: (other), period: day, cost: "4", fee_cost: "0"}
        - {side: ledger, provider: fees, model: (other), period: day, cost: "4", fee_cost: "4"}
        - {side: money, provider: whole, model: (all), period: month, cost: "1002", fee_cost: "0"}
        - {side: ledger, provider: whole, model: (all), period: month, cost: "1002", fee_cost: "1000"}

  - name: only_the_days_from_a_bills_first_to_its_last_are_compared
    model: int_llm__bill_comparison
    config: *only_here
    given:
      - input: ref('int_llm__bill_lines')
        rows:
          - {<<: *line, source_file: august, period_start: 2026-08-01, last_day: 2026-08-01}
          - {<<: *line, source_file: august, period_start: 2026-08-03, last_day: 2026-08-03}
          - {<<: *line, source_file: usage, measure: tokens, period_start: 2026-08-05, last_day: 2026-08-05}
      - input: ref('int_llm__compared_lines')
        rows:
          - {<<: &side {provider: acme, model: a, month_start: 2026-08-01, period: day, side: ledger}, bill_date: 2026-08-02, cost: "2"}
          - {<<: *side, bill_date: 2026-08-03, cost: "3"}
          - {<<: *side, bill_date: 2026-08-03, side: money, cost: "3.5"}
          - {<<: *side, bill_date: 2026-08-04, cost: "4"}
          - {<<: *side, bill_date: 2026-08-05, side: tokens}
    expect:
      rows:
        - {bill_date: 2026-08-02, is_covered: true, last_billed_day: 2026-08-03, billed_cost: "0", ledger_cost: "2"}
        - {bill_date: 2026-08-03, is_covered: true, last_billed_day: 2026-08-03, billed_cost: "3.5", ledger_cost: "3"}
        - {bill_date: 2026-08-04, is_covered: false, last_billed_day: 2026-08-03, billed_cost: "0", ledger_cost: "4"}

  - name: sums_that_money_cannot_hold_are_findings
    model: int_llm__size_issues
    config: *only_here
    given:
      - input: ref('int_llm__usage_daily')
        rows:
          - {<<: &calls {rate_key: 1, calls: 1, output_tokens: 0, web_searches: 0, cost: "1"}, call_date: 2026-08-01, input_tokens: 999999999999998}
          - {<<: *calls, call_date: 2026-09-01, input_tokens: 999999999999999}
      - {input: ref('int_llm__charges'), rows: []}
      - {input: ref('int_llm__billed'), rows: []}
      - input: ref('int_llm__other_costs')
        rows: [{source_file: gpus, cost_date: 2026-08-01, amount: "100000000000", fx_rate: "1000"}]
    expect:
      rows: [{kind: too_large, source_file: gpus}, {kind: too_large, source_file: null}]

  - name: a_variance_is_fine_up_to_the_tolerance_the_floor_or_what_was_accepted
    model: int_llm__variances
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
      - {input: ref('stg_llm__provider_aliases'), rows: []}
    expect:
      rows:
        - {model: at_tolerance, variance: "5", uncovered_cost: "0", status: ok}
        - {model: past_tolerance, variance: "5.000001", uncovered_cost: "0", status: breach}
        - {model: at_floor, variance: "0.1", uncovered_cost: "0", status: ok}
        - {model: understood, variance: "-30", uncovered_cost: "0", status: accepted}
        - {model: last_day, variance: "50", uncovered_cost: "0", status: pending}
        - {model: unbilled, variance: null, uncovered_cost: "9", status: pending}

  - name: unlogged_output_is_usage_at_the_output_rate_and_the_rest_is_price
    model: int_llm__variances
    config: *only_here
    given:
      - input: ref('int_llm__bill_comparison')
        rows:
          - {<<: [&counted {has_billed_tokens: true, ledger_cost: "60", ledger_prompt_cost: "10", logged_input_tokens: 1000, logged_output_tokens: 1000, billed_input_tokens: 1000}, *day], model: usage, billed_output_tokens: 2000, billed_cost: "110"}
          - {<<: [*counted, *day], model: price, billed_output_tokens: 1100, billed_cost: "130"}
      - {input: ref('stg_llm__accepted_variances'), rows: []}
      - {input: ref('int_llm__model_names'), rows: []}
      - {input: ref('stg_llm__provider_aliases'), rows: []}
    expect:
      rows:
        - {model: usage, usage_variance: "-50", price_variance: "0", cause: unlogged_usage}
        - {model: price, usage_variance: "-5", price_variance: "-65", cause: price_mismatch}

  - name: a_bill_converts_at_the_rate_of_its_months_first_day
    model: int_llm__billed
    config: *only_here
    given:
      - input: ref('int_llm__bill_lines')
        rows:
          - {<<: &late {<<: *line, period_start: 2026-08-20, currency: EUR}, source_file: new, amount: "8"}
          - {<<: *late, source_file: old, amount: "7"}
      - input: ref('int_llm__bill_versions')
        rows:
          - {<<: &version {provider: acme, measure: money, period: day, period_start: 2026-08-20}, source_file: new, is_current: true}
          - {<<: *version, source_file: old, is_current: false}
      - input: ref('int_llm__fx_rates')
        rows: [{currency: EUR, valid_to: 2026-08-15, fx_rate: "2"}, {currency: EUR, valid_from: 2026-08-15, fx_rate: "3"}]
    expect:
      rows: [{amount: "8", fx_rate: "2"}]
