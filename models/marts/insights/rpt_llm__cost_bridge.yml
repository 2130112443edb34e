models:
  - name: rpt_llm__cost_bridge
    description: >
      One row per week or month and feature that had cost in it or in the period before. The
      previous cost and the six effects add up to the cost exactly.
    config:
      contract: {enforced: true}
      meta: {grain: [period, period_start, feature]}
    columns:
      - {name: period, data_type: string, description: week or month.}
      - {name: period_start, data_type: date, description: The period's first day.}
      - {name: feature, data_type: string, description: The feature.}
      - {name: previous_cost, data_type: "decimal(34, 18)", description: "Its cost in the calendar period before, or 0."}
      - {name: volume_effect, data_type: "decimal(34, 18)", description: From the number of calls. A feature that starts or stops is all volume.}
      - {name: size_effect, data_type: "decimal(34, 18)", description: "From input and output tokens, and searches, per call."}
      - {name: mix_effect, data_type: "decimal(34, 18)", description: "From moves between models, tiers, regions, thresholds and time bands."}
      - {name: cache_effect, data_type: "decimal(34, 18)", description: "From prompt caches, response caches and gateway hits."}
      - {name: price_effect, data_type: "decimal(34, 18)", description: "From rates, discounts and exchange rates."}
      - {name: other_effect, data_type: "decimal(34, 18)", description: "The change in costs/, and rounding."}
      - {name: cost, data_type: "decimal(34, 18)", description: Its cost in the period.}
      - {name: previous_calls, data_type: bigint, description: Its calls in the period before.}
      - {name: calls, data_type: bigint, description: Its calls in the period.}
      - {name: is_complete, data_type: boolean, description: Whether the period's last day is not after today.}
