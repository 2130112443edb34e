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

  - name: a_saving_is_the_cost_less_that_of_the_same_calls_made_the_other_way
    model: rpt_llm__opportunities
    config: *only_here
    overrides:
      vars:
        llm_batch_share: 0.5
        llm_off_peak_share: 1
        llm_trim_share: 0.2
        llm_cache_target_hit_rate: 0.7
        llm_cache_write_share: 0.1
        llm_long_prompt_tokens: 1000
    given:
      - {input: ref('int_llm__gate'), rows: []}
      - input: ref('int_llm__usage_daily')
        format: csv
        rows: |
          usage_key,rate_key,call_date,model,calls,input_tokens,cached_tokens,input_cost,cache_read_cost,cache_write_cost,cost
          1,1,2026-06-02,m,1,1000,0,100,0,0,150
      - input: ref('int_llm__charges')
        rows: [{usage_key: 1, meter: input, no_cache_quantity: 1000, cost: "100"}]
      - {input: ref('int_llm__meters'), rows: [{meter: input, plain_meter: input}]}
      - input: ref('int_llm__rates')
        rows: [{rate_key: 1, input_rate: "0.1", cache_read_rate: "0.01", cache_write_rate: "0.125"}]
      - input: ref('int_llm__alternative_costs')
        rows: [{usage_key: 1, alternative: batch, cost: "70"}, {usage_key: 1, alternative: off_peak, cost: "150"}]
    expect:
      rows:
        - {action: batch, potential_saving: "40"}
        - {action: trim_context, potential_saving: "20"}
        # 200 tokens at 0.1, 700 at 0.01 and 100 at 0.125 make 39.5.
        - {action: cache_prefix, potential_saving: "60.5"}

  - name: a_shared_costs_discount_and_tokens_follow_its_money
    model: fct_llm__focus
    config: *only_here
    given:
      - input: ref('int_llm__usage_daily')
        rows: [{usage_key: 1, call_date: 2026-06-02, feature: f, provider: p, model: m, cost: "9"}]
      - {input: ref('int_llm__alternative_costs'), rows: [{usage_key: 1, alternative: list, cost: "12"}]}
      - {input: ref('stg_llm__model_aliases'), rows: []}
      - input: ref('int_llm__costs')
        format: csv
        rows: |
          cost_date,team,biz_line,feature,provider,model,cost_source,allocation,cost,calls,tokens
          2026-06-02,(shared),(shared),f,p,m,calls,shared,0,1,300
          2026-06-02,a,a,f,p,m,calls,shared,3,0,0
          2026-06-02,b,b,f,p,m,calls,shared,6,0,0
    expect:
      rows:
        - {x_Team: (shared), ListCost: "0", PricingQuantity: "0"}
        - {x_Team: a, ListCost: "4", PricingQuantity: "100"}
        - {x_Team: b, ListCost: "8", PricingQuantity: "200"}
