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
