# A project that installs this one as a package does not get these tests.
unit_tests:
  - name: savings_pay_back_from_the_month_of_the_first_investment
    model: rpt_llm__monthly
    config: &only_here {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    given:
      - input: ref('fct_llm__costs')
        rows: [{cost_date: 2026-01-05}, {cost_date: 2026-02-05}, {cost_date: 2026-03-05}]
      - input: ref('rpt_llm__cache_monthly')
        rows:
          - {month_start: 2026-01-01, saving: "70"}
          - {month_start: 2026-02-01, saving: "50", platform_saving: "900"}
          - {month_start: 2026-03-01, saving: "-10"}
      - input: ref('stg_llm__cache_investments')
        rows: [{date: 2026-02-28, amount: "100"}, {date: 2026-03-01, amount: "60"}]
      - {input: ref('int_llm__run'), rows: [{today: 2026-03-30}]}
    expect:
      rows:
        - {month_start: 2026-01-01, cumulative_saving: null, payback_progress: null, is_complete: true}
        - {month_start: 2026-02-01, cumulative_saving: "50", payback_progress: 0.5, is_complete: true}
        - {month_start: 2026-03-01, cumulative_saving: "40", payback_progress: 0.25, is_complete: false}
