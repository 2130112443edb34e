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
      - {input: ref('int_llm__gate'), rows: [{today: 2026-03-30}]}
    expect:
      rows:
        - {month_start: 2026-01-01, cumulative_saving: null, payback_progress: null, is_complete: true}
        - {month_start: 2026-02-01, cumulative_saving: "50", payback_progress: 0.5, is_complete: true}
        - {month_start: 2026-03-01, cumulative_saving: "40", payback_progress: 0.25, is_complete: false}

  # May's responses: 60 of 100 tokens hit, and gain 174 for a premium of 24. At 50, a sixth of the
  # gain goes (29), and 10 more misses are written at 24 for 40 (6): 150 - 35 = 115.
  # June's own prompts: 40 of 100 hit, and gain 36 for a premium of 30 - 24 = 6. At 20, half the
  # gain goes (18), and 20 more misses are written at 6 for 60 (2): 30 - 20 = 10.
  - name: lost_hits_save_nothing_and_are_written_like_other_misses
    model: rpt_llm__risks
    config: *only_here
    given:
      - input: ref('int_llm__usage_daily')
        rows:
          - {call_date: 2026-05-09, rate_key: 1, response_write_cost: "24"}
          - {call_date: 2026-06-09, rate_key: 1, prompt_cache_owner: own, input_tokens: 100, cached_tokens: 40,
             cache_write_tokens: 24, cost_basis: priced, prompt_cache_saving: "30", cache_write_cost: "30"}
          - {call_date: 2026-06-09, rate_key: 1, prompt_cache_owner: platform, input_tokens: 900, cached_tokens: 900,
             cache_write_tokens: 0, cost_basis: priced, prompt_cache_saving: "810", cache_write_cost: "0"}
      - {input: ref('int_llm__rates'), rows: [{rate_key: 1, input_rate: "1"}]}
      - input: ref('rpt_llm__monthly')
        rows:
          - {month_start: 2026-05-01, saving: "150", output_tokens: 100, response_hit_tokens: 60, response_hit_rate: 0.6,
             cumulative_saving: "150", cumulative_investment: "150", is_complete: false}
          - {month_start: 2026-06-01, saving: "30", output_tokens: 100, response_hit_tokens: 0, response_hit_rate: 0,
             cumulative_saving: "180", cumulative_investment: "240", is_complete: true}
    expect:
      rows:
        - {scenario: as_it_is, prompt_hit_rate: null, saving: "150", months_to_payback: 0}
        - {scenario: hit_rate_falls, prompt_hit_rate: null, saving: "115", months_to_payback: null}
        - {scenario: volume_halves, prompt_hit_rate: null, saving: "75", months_to_payback: null}
        - {scenario: as_it_is, prompt_hit_rate: 0.4, saving: "30", months_to_payback: 2}
        - {scenario: hit_rate_falls, prompt_hit_rate: 0.2, saving: "10", months_to_payback: 8}
        - {scenario: volume_halves, prompt_hit_rate: 0.4, saving: "15", months_to_payback: 5}

  - name: a_months_headline_sums_its_bills_and_restatements_and_names_the_largest_move
    model: rpt_llm__periods
    config: *only_here
    given:
      - {input: ref('int_llm__gate'), rows: [{today: 2026-06-20}]}
      - input: ref('rpt_llm__monthly')
        rows:
          - {month_start: 2026-05-01, cost: "100", untagged_share: 0.01}
          - {month_start: 2026-06-01, cost: "90", untagged_share: 0.011}
      - input: ref('rpt_llm__reconciliation')
        rows:
          - {month_start: 2026-05-01, billed_cost: "50", variance: "10", uncovered_cost: "0", status: breach}
          - {month_start: 2026-05-01, billed_cost: "50", variance: "-10", uncovered_cost: "0", status: accepted}
          - {month_start: 2026-06-01, billed_cost: "80", variance: "1", uncovered_cost: "9", status: ok}
      - input: ref('rpt_llm__cost_bridge')
        rows:
          - {period: month, period_start: 2026-06-01, feature: chat, previous_cost: "80", cost: "50", volume_effect: "40",
             size_effect: "-10", mix_effect: "0", cache_effect: "-35", price_effect: "-25", other_effect: "0"}
          - {period: month, period_start: 2026-06-01, feature: search, previous_cost: "20", cost: "40", volume_effect: "20",
             size_effect: "0", mix_effect: "0", cache_effect: "0", price_effect: "0", other_effect: "0"}
      - input: ref('fct_llm__journal')
        rows:
          - {posting_month: 2026-06-01, service_month: 2026-06-01, entry_kind: original, amount: "90"}
          - {posting_month: 2026-06-01, service_month: 2026-05-01, entry_kind: restatement, amount: "7"}
          - {posting_month: 2026-06-01, service_month: 2026-05-01, entry_kind: restatement, amount: "-3"}
      - {input: ref('rpt_llm__weekly'), rows: []}
      - {input: ref('rpt_llm__chargeback'), rows: []}
      - {input: ref('rpt_llm__exclusions'), rows: []}
      - {input: ref('dim_llm__closed_months'), rows: []}
    expect:
      rows:
        - {cost_change: null, volume_effect: null, top_feature: null, top_feature_move: null, top_feature_cause: null,
           is_untagged_high: false, variance: "0", bill_status: breach, restated_later: "4", restatements_posted: null}
        - {cost_change: -0.1, volume_effect: "60", top_feature: chat, top_feature_move: "-30", top_feature_cause: cache,
           is_untagged_high: true, variance: "1", bill_status: partly_billed, restated_later: null, restatements_posted: "4"}

  - name: a_long_key_is_shown_by_its_ends
    model: rpt_llm__exclusions
    config: *only_here
    given:
      - {input: ref('int_llm__gate'), rows: []}
      - input: ref('int_llm__excluded_calls')
        rows:
          - {match_on: api_key, value: a-key-of-some-unknown-form}
          - {match_on: api_key, value: "sk-proj...WXYZ#0123456789ab"}
          - {match_on: model, value: a-model-with-a-long-name}
    expect:
      rows: [{value: a-ke...form}, {value: "sk-proj...WXYZ#0123456789ab"}, {value: a-model-with-a-long-name}]
