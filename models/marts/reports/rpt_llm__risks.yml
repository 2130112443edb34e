models:
  - name: rpt_llm__risks
    description: >
      One row per month with calls and scenario. It shows what the cache's saving and payback
      would be had the month gone worse.
    config:
      contract: {enforced: true}
      meta: {grain: [month_start, scenario]}
    columns:
      - {name: month_start, data_type: date, description: The month's first day.}
      - {name: scenario, data_type: string, description: "as_it_is, hit_rate_falls (to 50%, or by half where it is no higher) or volume_halves."}
      - {name: prompt_hit_rate, data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}", description: "The hit rate in the scenario, over the calls whose prompt cache is your own."}
      - {name: response_hit_rate, data_type: *double, description: The response hit rate in the scenario.}
      - {name: saving, data_type: "decimal(34, 18)", description: Your own caches' net saving in the scenario.}
      - {name: payback_progress, data_type: *double, description: "Payback at the month's end, with that saving in place of the real one."}
      - {name: months_to_payback, data_type: *double, description: "Further months like this one until payback. 0 once paid back, and null with no investment, no saving or an unfinished month."}
