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

  - name: costs_and_models_in_doubt_are_compared_on_other
    model: int_llm__bill_comparison
    config: *only_here
    overrides: {vars: {llm_start_date: null}}
    given:
      - {input: ref('int_llm__gate'), rows: []}
      - input: ref('int_llm__checked_bills')
        rows:
          - {<<: &covered {period_start: 2026-08-01, last_day: 2026-08-01, amount: "1"}, provider: named}
          - {<<: *covered, provider: whole}
      - input: ref('int_llm__billed')
        rows:
          - {<<: &billed {provider: named, month_start: 2026-08-01, period: day, period_start: 2026-08-01, measure: money, fx_rate: "1"}, model: a, amount: "100"}
          - {<<: *billed, model: (unknown), amount: "7"}
          - {<<: *billed, provider: whole, amount: "1002"}
      - input: ref('int_llm__usage_daily')
        rows:
          - {<<: &used {provider: named, bill_date: 2026-08-01, rate_key: 1, cost: "1", native_search_cost: "0"}, model: a, native_cost: "200"}
          - {<<: *used, model: b, native_cost: "7"}
          - {<<: *used, provider: whole, model: a, native_cost: "2"}
          - {<<: *used, provider: unbilled, model: a, native_cost: "3"}
      - {input: ref('int_llm__rates'), rows: [{rate_key: 1, fx_rate: "1"}]}
      - {input: ref('int_llm__fx_rates'), rows: [{currency: EUR, fx_rate: "2"}]}
      - input: ref('int_llm__other_costs')
        rows:
          - {<<: &cost {cost_date: 2026-08-01, currency: USD, fx_rate: "1"}, provider: named, amount: "30"}
          - {<<: *cost, provider: whole, currency: EUR, fx_rate: "3", amount: "500"}
          - {<<: *cost, provider: unbilled, amount: "40"}
          - {<<: *cost, provider: landlord, amount: "50"}
          - {<<: *cost, amount: "60"}
    expect:
      rows:
        - {provider: named, model: a, billed_cost: "100", ledger_cost: "200", ledger_fee_cost: "0", is_covered: true}
        - {provider: named, model: (other), billed_cost: "7", ledger_cost: "37", ledger_fee_cost: "30", is_covered: true}
        - {provider: whole, model: (all), billed_cost: "1002", ledger_cost: "1002", ledger_fee_cost: "1000", is_covered: true}
        - {provider: unbilled, model: a, billed_cost: "0", ledger_cost: "3", ledger_fee_cost: "0", is_covered: false}
        - {provider: unbilled, model: (other), billed_cost: "0", ledger_cost: "40", ledger_fee_cost: "40", is_covered: false}

  - name: sums_that_money_cannot_hold_are_findings
    model: int_llm__size_issues
    config: *only_here
    given:
      - input: ref('int_llm__usage_daily')
        rows:
          - {<<: &calls {rate_key: 1, calls: 1, output_tokens: 0, web_searches: 0, cost: "1"}, call_date: 2026-08-01, input_tokens: 999999999999998}
          - {<<: *calls, call_date: 2026-09-01, input_tokens: 999999999999999}
      - {input: ref('int_llm__rates'), rows: [{rate_key: 1}]}
      - {input: ref('int_llm__billed'), rows: []}
      - input: ref('int_llm__other_costs')
        rows: [{source_file: gpus, cost_date: 2026-08-01, amount: "100000000000", fx_rate: "1000"}]
    expect:
      rows: [{kind: too_large, source_file: gpus}, {kind: too_large, source_file: null}]
