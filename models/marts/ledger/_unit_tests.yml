# A project that installs this one as a package does not get these tests.
unit_tests:
  - name: a_teams_share_is_shown_with_its_pool_and_its_usage
    model: fct_llm__allocations
    config: &only_here {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    given:
      - input: ref('int_llm__shares')
        rows:
          - {<<: &pool {feature: gateway, period_start: 2026-08-01, rule_from: 1900-01-01, total_team_usage: 4}, team: a, team_usage: 3, cost: "50"}
          - {<<: *pool, team: a, team_usage: 3, cost: "25"}
          - {<<: *pool, team: b, team_usage: 1, cost: "25"}
          - {feature: gateway, period_start: 2026-08-01, rule_from: 2026-08-20, cost: "9"}
    expect:
      rows:
        - {team: a, rule_from: 2026-08-01, pool_cost: "100", team_usage: 3, total_usage: 4, cost: "75"}
        - {team: b, rule_from: 2026-08-01, pool_cost: "100", team_usage: 1, total_usage: 4, cost: "25"}
        - {team: (shared), rule_from: 2026-08-20, pool_cost: "9", team_usage: 0, total_usage: 0, cost: "9"}

  - name: a_breach_offers_the_line_that_accepts_the_rest_of_it
    model: rpt_llm__reconciliation
    config: *only_here
    given:
      - input: ref('int_llm__variances')
        rows:
          - {month_start: 2026-08-01, provider: acme, model: a, ledger_cost: "70", billed_cost: "100.5", variance: "-30.5",
             accepted_amount: "-10", unaccepted: "-20.5", cause: unlogged_usage, status: breach}
          - {status: ok}
    expect:
      rows:
        - breach_message: >-
            2026-08 acme a: the ledger has 70 and the bill 100.5 (unlogged_usage), and -10 is accepted.
            rpt_llm__reconciliation_daily shows the days. Add the missing calls. If the variance is understood,
            add to llm_accepted_variances.csv: 2026-08,acme,a,-20.5,<reason>,<approved_by>
        - {breach_message: null}
