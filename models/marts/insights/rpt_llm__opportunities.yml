models:
  - name: rpt_llm__opportunities
    description: >
      One row per month, action, feature and model where the action would have saved something.
      Actions overlap, so the savings of different actions do not add up.
    config:
      contract: {enforced: true}
      meta: {grain: [month_start, action, feature, model]}
    columns:
      - {name: month_start, data_type: date, description: The month's first day.}
      - {name: action, data_type: string, description: "cache_prefix, off_peak, batch or trim_context."}
      - {name: feature, data_type: string, description: The feature.}
      - {name: model, data_type: string, description: The model.}
      - {name: cost, data_type: "decimal(34, 18)", description: What the feature's calls to the model cost in the month.}
      - {name: potential_saving, data_type: "decimal(34, 18)", description: How much less they would have cost under the assumption.}
      - {name: assumption, data_type: string, description: "The assumption, as an English sentence."}
      - {name: assumed_share, data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}", description: "Its number: the hit rate reached, the share of calls moved, or the share of each prompt cut."}
      - {name: assumed_write_share, data_type: *double, description: "For cache_prefix, the share of prompt tokens written to the cache."}
      - {name: affected_cost, data_type: "decimal(34, 18)", description: The part of the cost that is of calls to which the action applies.}
      - {name: prompt_hit_rate, data_type: *double, description: "Cached over input tokens, as the calls were made."}
