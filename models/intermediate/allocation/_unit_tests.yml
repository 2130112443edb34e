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

  - name: an_even_share_follows_the_cost_of_a_teams_business_lines
    model: int_llm__share_weights
    config: *only_here
    given:
      - input: ref('int_llm__incurred_costs')
        rows:
          - {<<: *pool, feature: e, driver: even}
          - {<<: *pool, feature: c, driver: calls}
          - {allocation: direct, cost_date: 2026-08-03, team: a, biz_line: web, calls: 9, cost: "1"}
          - {allocation: direct, cost_date: 2026-08-04, team: a, biz_line: app, calls: 1, cost: "3"}
      - {input: ref('stg_llm__shared_cost_rules'), rows: []}
    expect:
      rows:
        - {feature: e, biz_line: web, line_usage: 1, total_line_usage: 4}
        - {feature: e, biz_line: app, line_usage: 3, total_line_usage: 4}
        - {feature: c, biz_line: web, line_usage: 9, total_line_usage: 10}
        - {feature: c, biz_line: app, line_usage: 1, total_line_usage: 10}

  - name: a_cost_dated_in_the_future_is_rejected_unless_it_is_nothing
    model: int_llm__checked_costs
    config: *only_here
    given:
      - input: ref('int_llm__logged_costs')
        rows:
          - {cost_date: 2026-08-01, amount: 5, currency: usd}
          - {cost_date: 2062-08-01, amount: 5, currency: usd}
          - {cost_date: 2062-08-01, amount: 0, currency: usd}
      - {input: ref('stg_llm__provider_aliases'), rows: []}
    expect:
      rows:
        - {amount: "5", reject_reason: null}
        - {amount: "5", reject_reason: the date 2062-08-01 is in the future}
        - {amount: "0", reject_reason: null}

  - name: a_cost_that_another_file_repeats_counts_once_at_its_days_rate
    model: int_llm__other_costs
    config: *only_here
    overrides: {vars: {llm_start_date: null}}
    given:
      - input: ref('int_llm__checked_costs')
        rows:
          - {<<: &gpu {cost_date: 2026-08-20, feature: gpu, amount: "10", currency: EUR}, source_file: a, source_row: 1}
          - {<<: *gpu, source_file: a, source_row: 2}
          - {<<: *gpu, source_file: b, source_row: 1}
          - {<<: *gpu, source_file: b, source_row: 2, amount: "0.1234567890125"}
      - input: ref('int_llm__fx_rates')
        rows: [{currency: EUR, valid_to: 2026-08-15, fx_rate: "2"}, {currency: EUR, valid_from: 2026-08-15, fx_rate: "1.5"}]
      - {input: ref('stg_llm__owners'), rows: []}
      - {input: ref('int_llm__sharing_periods'), rows: []}
    expect:
      rows:
        - {source_file: a, source_row: 1, copies: 1, cost: "15"}
        - {source_file: a, source_row: 2, copies: 0, cost: "15"}
        - {source_file: b, source_row: 2, copies: 0, cost: "0.18518518352"}

  - name: a_cost_is_its_teams_else_its_features_owners_else_shared_while_a_rule_holds
    model: int_llm__other_costs
    config: *only_here
    overrides: {vars: {llm_start_date: null}}
    given:
      - input: ref('int_llm__checked_costs')
        rows:
          - {source_row: 1, cost_date: 2026-08-09, feature: gpu, team: search}
          - {source_row: 2, cost_date: 2026-08-09, feature: gpu}
          - {source_row: 3, cost_date: 2026-08-10, feature: gpu}
          - {source_row: 4, cost_date: 2026-08-11, feature: gpu}
      - {input: ref('int_llm__fx_rates'), rows: []}
      - {input: ref('stg_llm__owners'), rows: [{match_on: feature, value: gpu, team: research, valid_to: 2026-08-10}]}
      - {input: ref('int_llm__sharing_periods'), rows: [{feature: gpu, valid_to: 2026-08-11}]}
    expect:
      rows:
        - {source_row: 1, team: search, is_shared: false}
        - {source_row: 2, team: research, is_shared: false}
        - {source_row: 3, team: null, is_shared: true}
        - {source_row: 4, team: null, is_shared: false}

  - name: allocation_moves_shared_cost_and_leaves_calls_and_untagged_cost
    model: int_llm__costs
    config: *only_here
    given:
      - input: ref('int_llm__incurred_costs')
        rows:
          - {feature: gateway, allocation: shared, cost: "10", calls: 4}
          - {feature: gateway, allocation: direct, team: a, biz_line: a, cost: "1", calls: 1}
          - {allocation: untagged, cost: "7", calls: 2}
      - {input: ref('int_llm__shares'), rows: [{feature: gateway, team: a, biz_line: a, cost: "10"}]}
    expect:
      rows:
        - {team: (shared), allocation: shared, direct_cost: "10", cost: "0", calls: 4}
        - {team: a, allocation: shared, direct_cost: "0", cost: "10", calls: 0}
        - {team: a, allocation: direct, direct_cost: "1", cost: "1", calls: 1}
        - {team: (unknown), allocation: untagged, direct_cost: "7", cost: "7", calls: 2}
