# A project that installs this one as a package does not get these tests.
unit_tests:
  - name: size_then_cache_are_valued_at_the_old_rates_and_price_on_the_new_usage
    model: int_llm__call_effects
    config: &only_here {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    given:
      - input: ref('int_llm__paired_usage')
        format: csv
        rows: |
          feature,is_previous,is_charged,calls,layer,plain_meter,whole,units,rate
          a,true,false,10,plain,input,100,100,1
          a,true,false,10,cache_read,input,100,0,-0.75
          a,false,false,20,plain,input,400,400,2
          a,false,false,20,cache_read,input,400,200,-1.5
    expect:
      # 200 more tokens than 20 calls had, at 1. 200 cached, 0.75 less each. 250 at old rates, doubled.
      rows: [{feature: a, size_effect: 200, cache_effect: -150, price_effect: 250}]

  - name: a_billers_charge_is_price_only_beyond_what_its_tokens_explain
    model: int_llm__call_effects
    config: *only_here
    given:
      - input: ref('int_llm__paired_usage')
        format: csv
        rows: |
          feature,is_previous,is_charged,calls,tokens,cost,layer,plain_meter,quantity,whole,units
          a,true,true,1,200,100,plain,input,100,100,100
          a,true,true,1,200,100,plain,output,100,100,100
          a,false,true,1,240,150,plain,input,110,110,110
          a,false,true,1,240,150,plain,output,130,130,130
    expect:
      # At unchanged prices the charge is at most 130. The other 20 of the 150 is price.
      rows: [{feature: a, size_effect: 30, cache_effect: 0, price_effect: 20}]

  - name: a_young_line_is_new_spend_from_half_the_usual_day
    model: int_llm__new_spend
    config: *only_here
    overrides: {vars: {llm_alert_min_cost: 1, llm_alert_min_share: 0.001}}
    given:
      - input: ref('int_llm__line_days')
        format: csv
        rows: |
          call_date,biz_line,model,cost,usual_ledger_cost
          2026-08-01,adds,old,100,
          2026-08-08,adds,old,100,300
          2026-08-08,adds,half,50,300
          2026-08-08,adds,under_half,49,300
          2026-08-21,adds,half,300,300
          2026-08-22,adds,half,300,300
          2026-08-01,switches,old,200,
          2026-08-08,switches,new,210,300
          2026-08-09,switches,new,210,300
          2026-08-08,large_newcomer,new,150,300
          2026-08-08,small_newcomer,new,149,300
          2026-08-01,early,old,0,
          2026-08-07,early,in_first_week,300,300
    expect:
      rows:
        - {call_date: 2026-08-08, biz_line: adds, model: half, usual_cost: 100, extra_cost: 50}
        - {call_date: 2026-08-21, biz_line: adds, model: half, usual_cost: 100, extra_cost: 200}
        - {call_date: 2026-08-08, biz_line: switches, model: new, usual_cost: 200, extra_cost: 10}
        - {call_date: 2026-08-08, biz_line: large_newcomer, model: new, usual_cost: 300, extra_cost: 150}
