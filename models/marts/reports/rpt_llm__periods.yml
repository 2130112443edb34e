models:
  - name: rpt_llm__periods
    description: >
      One row per week with cost, and per month with cost, a bill or a posting. It holds the
      headline of the period's page: why cost moved, how it stands against the bills, and the
      state of the books.
    config:
      contract: {enforced: true}
      meta: {grain: [period, period_start]}
    columns:
      - {name: period, data_type: string, description: week or month.}
      - {name: period_start, data_type: date, description: The period's first day.}
      - {name: period_end, data_type: date, description: Its last day.}
      - {name: data_through, data_type: date, description: "Its last day, or the last day with data if that is earlier."}
      - {name: is_complete, data_type: boolean, description: Whether the period's last day is not after the last day with data.}
      - {name: currency, data_type: string, description: The currency of every amount.}
      - {name: timezone, data_type: string, description: The zone of the period's days.}
      - {name: is_sample, data_type: boolean, description: Whether the figures are those of the made-up sample.}
      - {name: cost, data_type: "decimal(34, 18)", description: The period's whole cost. Null in a month that has only a bill or a posting.}
      - {name: previous_cost, data_type: "decimal(34, 18)", description: The cost of the calendar period before.}
      - {name: cost_change, data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}", description: "The change, as a fraction of the period before."}
      - {name: volume_effect, data_type: "decimal(34, 18)", description: "The change that is due to the number of calls, over all features."}
      - {name: size_effect, data_type: "decimal(34, 18)", description: The change that is due to tokens a call.}
      - {name: mix_effect, data_type: "decimal(34, 18)", description: "The change that is due to models, tiers and time bands."}
      - {name: cache_effect, data_type: "decimal(34, 18)", description: The change that is due to caching.}
      - {name: price_effect, data_type: "decimal(34, 18)", description: The change that is due to rates and exchange rates.}
      - {name: other_effect, data_type: "decimal(34, 18)", description: "The change in costs/, and rounding."}
      - {name: top_feature, data_type: string, description: The feature whose cost moved most.}
      - {name: top_feature_move, data_type: "decimal(34, 18)", description: How far it moved.}
      - {name: top_feature_cause, data_type: string, description: "Its largest effect in that direction: volume, size, mix, cache, price or other."}
      - {name: is_untagged_high, data_type: boolean, description: Whether more than 1% of the cost has no team and no rule.}
      - {name: billed_cost, data_type: "decimal(34, 18)", description: What the bills say of the days that they cover.}
      - {name: variance, data_type: "decimal(34, 18)", description: "Ledger less bills, on those days."}
      - {name: variance_rate, data_type: *double, description: The variance over the billed cost.}
      - {name: uncovered_cost, data_type: "decimal(34, 18)", description: A month's cost of calls on days that no bill covers.}
      - {name: bill_status, data_type: string, description: "A month's worst row: breach, no_bill, partly_billed, accepted or ok. For a week, no_bill, or its total variance as ok or breach."}
      - {name: excluded_calls, data_type: bigint, description: A month's calls that llm_exclusions leaves out.}
      - {name: closed_on, data_type: date, description: The day on which a month was closed. Null while it is open.}
      - {name: closing_reason, data_type: string, description: Why it was closed with calls that no bill had confirmed.}
      - {name: charged_amount, data_type: "decimal(34, 18)", description: The total of a posting month's statements.}
      - {name: mode, data_type: string, description: showback or chargeback.}
      - {name: restatements_posted, data_type: "decimal(34, 18)", description: Restatements of earlier months that are posted in this one. Null if there are none.}
      - {name: restated_later, data_type: "decimal(34, 18)", description: Restatements of this month that are posted in later ones. Null if there are none.}
