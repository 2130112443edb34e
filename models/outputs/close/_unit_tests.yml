# A project that installs this one as a package does not get these tests.
unit_tests:
  - name: a_breach_or_a_cost_that_no_bill_confirms_blocks_a_close_and_a_free_model_does_not
    model: out_llm__close_blockers
    config: {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    given:
      - {input: ref('int_llm__calls'), rows: []}
      - {input: ref('int_llm__usage_daily'), rows: []}
      - input: ref('rpt_llm__reconciliation')
        rows:
          - {<<: &july {month_start: 2026-07-01, provider: acme, ledger_cost: 9, uncovered_cost: 0, calls_without_usage: 0}, model: billed, status: ok}
          - {<<: *july, model: wrong, status: breach, breach_message: too far}
          - {<<: *july, model: half, status: ok, uncovered_cost: "4.5"}
          - {<<: *july, model: unbilled, status: pending, uncovered_cost: 9}
          - {<<: *july, model: free, status: pending, ledger_cost: 0}
    expect:
      rows:
        - {blocker: breach, detail: too far}
        - {blocker: unconfirmed, detail: "2026-07 acme half: ok, with 4.5 on days with no bill"}
        - {blocker: unconfirmed, detail: "2026-07 acme unbilled: pending, with 9 on days with no bill"}
