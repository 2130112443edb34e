# A project that installs this one as a package does not get these tests.
unit_tests:
  - name: teams_are_weighed_by_their_own_direct_usage_and_untagged_takes_no_share
    model: int_llm__share_weights
    config: &only_here {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    given:
      - input: ref('int_llm__incurred_costs')
        rows:
          - {<<: &pool {allocation: shared, rule_from: 1900-01-01, period: month, period_start: 2026-08-01}, feature: c, driver: calls}
          - {<<: *pool, feature: t, driver: tokens}
          - {<<: *pool, feature: m, driver: cost, period: day, period_start: 2026-08-04}
          - {<<: *pool, feature: e, driver: even}
          - {<<: *pool, feature: f, driver: fixed}
          - {allocation: direct, cost_date: 2026-08-03, team: a, biz_line: a, calls: 6, tokens: 0, cost: "1"}
          - {allocation: direct, cost_date: 2026-08-04, team: b, biz_line: b, calls: 2, tokens: 50, cost: "5"}
          - {allocation: untagged, cost_date: 2026-08-04, calls: 100, tokens: 100, cost: "100"}
      - {input: ref('stg_llm__shared_cost_rules'), rows: [{feature: f, team: z, weight: "3"}]}
    expect:
      rows:
        - {feature: c, team: a, team_usage: 6, total_team_usage: 8}
        - {feature: c, team: b, team_usage: 2, total_team_usage: 8}
        - {feature: t, team: b, team_usage: 50, total_team_usage: 50}
        - {feature: m, team: b, team_usage: 5, total_team_usage: 5}
        - {feature: e, team: a, team_usage: 1, total_team_usage: 2}
        - {feature: e, team: b, team_usage: 1, total_team_usage: 2}
        - {feature: f, team: z, team_usage: 3, total_team_usage: 3}

  - name: thirds_add_up_to_the_last_digit_and_a_pool_with_no_taker_stays_whole
    model: int_llm__shares
    config: *only_here
    given:
      - input: ref('int_llm__incurred_costs')
        rows: [{<<: *pool, feature: thirds, cost: "100"}, {<<: *pool, feature: alone, cost: "5"}]
      - input: ref('int_llm__share_weights')
        rows:
          - {<<: &third {feature: thirds, rule_from: 1900-01-01, period_start: 2026-08-01, team_usage: 1, total_team_usage: 3, line_usage: 1, total_line_usage: 1}, team: a, biz_line: a}
          - {<<: *third, team: b, biz_line: b}
          - {<<: *third, team: c, biz_line: c1, line_usage: 2, total_line_usage: 3}
          - {<<: *third, team: c, biz_line: c2, line_usage: 1, total_line_usage: 3}
    expect:
      rows:
        - {feature: thirds, biz_line: a, cost: "33.3333333334"}
        - {feature: thirds, biz_line: b, cost: "33.3333333333"}
        - {feature: thirds, biz_line: c1, cost: "22.2222222222"}
        - {feature: thirds, biz_line: c2, cost: "11.1111111111"}
        - {feature: alone, biz_line: null, cost: "5"}
