# A project that installs this one as a package does not get these tests.
unit_tests:
  - name: a_difference_in_a_closed_month_is_restated_in_the_first_open_one
    model: fct_llm__journal
    config: &only_here {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    given:
      - input: ref('stg_llm__closed_journal')
        rows:
          - {<<: &posted {posting_month: 2026-07-01, service_month: 2026-07-01, entry_kind: original, feature: chat, provider: acme, model: flat, allocation: direct}, team: same, amount: 1}
          - {<<: *posted, team: repriced, amount: 10}
          - {<<: *posted, team: retagged, amount: 4}
      - input: ref('dim_llm__closed_months')
        rows:
          - {month_start: 2026-07-01}
      - input: ref('fct_llm__costs')
        rows:
          - {<<: &july {cost_date: 2026-07-31, feature: chat, provider: acme, model: flat, allocation: direct}, team: same, cost: "1"}
          - {<<: *july, team: repriced, cost: "9"}
          - {<<: *july, team: earlier, cost: "4", cost_date: 2026-06-30}
          - {<<: *july, team: same, cost: "2", cost_date: 2026-08-01}
          - {<<: *july, team: same, cost: "3", cost_date: 2026-09-01}
    expect:
      rows:
        - {posting_month: 2026-07-01, service_month: 2026-07-01, entry_kind: original, team: same, amount: "1"}
        - {posting_month: 2026-07-01, service_month: 2026-07-01, entry_kind: original, team: repriced, amount: "10"}
        - {posting_month: 2026-07-01, service_month: 2026-07-01, entry_kind: original, team: retagged, amount: "4"}
        - {posting_month: 2026-08-01, service_month: 2026-07-01, entry_kind: restatement, team: repriced, amount: "-1"}
        - {posting_month: 2026-08-01, service_month: 2026-07-01, entry_kind: restatement, team: retagged, amount: "-4"}
        - {posting_month: 2026-08-01, service_month: 2026-06-01, entry_kind: restatement, team: earlier, amount: "4"}
        - {posting_month: 2026-08-01, service_month: 2026-08-01, entry_kind: original, team: same, amount: "2"}
        - {posting_month: 2026-09-01, service_month: 2026-09-01, entry_kind: original, team: same, amount: "3"}

  - name: spare_cents_go_to_the_largest_remainders_and_a_closed_month_keeps_its_mode
    model: rpt_llm__chargeback
    config: *only_here
    overrides:
      vars: {llm_chargeback_from: "2026-07-01"}
    given:
      - input: ref('dim_llm__closed_months')
        rows:
          - {month_start: 2026-07-01, mode: showback}
      - input: ref('fct_llm__journal')
        rows:
          # 4.025 rounds to 4.03. Rounded each on its own, these would make 4.04.
          - {posting_month: 2026-07-01, team: a, amount: "1.006"}
          - {posting_month: 2026-07-01, team: b, amount: "1.006"}
          - {posting_month: 2026-07-01, team: c, amount: "1.006"}
          - {posting_month: 2026-07-01, team: d, amount: "1.007"}
          # -2.008 rounds to -2.01.
          - {posting_month: 2026-08-01, team: a, amount: "-1.004"}
          - {posting_month: 2026-08-01, team: b, amount: "-1.004"}
    expect:
      rows:
        - {posting_month: 2026-07-01, team: a, amount: "1.01", mode: showback}
        - {posting_month: 2026-07-01, team: b, amount: "1.01", mode: showback}
        - {posting_month: 2026-07-01, team: c, amount: "1.00", mode: showback}
        - {posting_month: 2026-07-01, team: d, amount: "1.01", mode: showback}
        - {posting_month: 2026-08-01, team: a, amount: "-1.00", mode: chargeback}
        - {posting_month: 2026-08-01, team: b, amount: "-1.01", mode: chargeback}
