# A project that installs this one as a package does not get these tests.
unit_tests:
  - name: volume_is_at_the_old_cost_of_a_call_and_other_costs_stand_apart
    model: rpt_llm__cost_bridge
    config: &only_here {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    given:
      - input: ref('int_llm__costs')
        rows:
          - {cost_date: 2026-06-02, feature: a, cost_source: calls, calls: 10, cost: "100"}
          - {cost_date: 2026-06-08, feature: a, cost_source: calls, calls: 15, cost: "180"}
          - {cost_date: 2026-06-08, feature: a, cost_source: costs, calls: 0, cost: "7"}
      - input: ref('int_llm__period_sides')
        rows:
          - {week_start: 2026-06-01, month_start: 2026-06-01, period: week, period_start: 2026-06-01, is_previous: false}
          - {week_start: 2026-06-01, month_start: 2026-06-01, period: week, period_start: 2026-06-08, is_previous: true}
          - {week_start: 2026-06-01, month_start: 2026-06-01, period: month, period_start: 2026-06-01, is_previous: false}
          - {week_start: 2026-06-08, month_start: 2026-06-01, period: week, period_start: 2026-06-08, is_previous: false}
          - {week_start: 2026-06-08, month_start: 2026-06-01, period: month, period_start: 2026-06-01, is_previous: false}
      - input: ref('int_llm__call_effects')
        rows: [{period: week, period_start: 2026-06-08, feature: a, size_effect: 12, cache_effect: -2}]
      - {input: ref('int_llm__gate'), rows: [{today: 2026-06-08}]}
    expect:
      rows:
        - {period: week, volume_effect: "100", mix_effect: "0", other_effect: "0", is_complete: true}
        - {period: week, volume_effect: "50", mix_effect: "20", other_effect: "7", is_complete: false}
        - {period: month, volume_effect: "280", mix_effect: "0", other_effect: "7", is_complete: false}

  - name: a_line_is_crossed_on_reaching_it_and_a_budget_is_over_only_past_it
    model: rpt_llm__budgets
    config: *only_here
    given:
      - input: ref('int_llm__cost_rhythms')
        rows:
          - {cost_date: 2026-01-05, scope: team, name: a, cost: "79.99"}
          - {cost_date: 2026-01-06, scope: team, name: a, cost: "0.01"}
          - {cost_date: 2026-03-01, scope: team, name: a, cost: "100"}
          - {cost_date: 2026-04-02, scope: team, name: a, cost: "100.01"}
      - input: ref('stg_llm__budgets')
        rows: [{scope: team, name: A, monthly_amount: "100"}]
      - {input: ref('int_llm__gate'), rows: [{first_day: 2026-01-05, today: 2026-04-02}]}
      - {input: ref('int_llm__forecasts'), rows: []}
      - {input: ref('int_llm__model_names'), rows: []}
      - {input: ref('stg_llm__model_aliases'), rows: []}
      - {input: ref('stg_llm__alias_overrides'), rows: []}
    expect:
      rows:
        - {month_start: 2026-01-01, line_crossed: 0.8, crossed_on: 2026-01-06, status: ok}
        - {month_start: 2026-02-01, line_crossed: null, crossed_on: null, status: ok}
        - {month_start: 2026-03-01, line_crossed: 1, crossed_on: 2026-03-01, status: ok}
        - {month_start: 2026-04-01, line_crossed: 1, crossed_on: 2026-04-02, status: over}
