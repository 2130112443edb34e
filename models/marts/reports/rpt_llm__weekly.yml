models:
  - name: rpt_llm__weekly
    description: >
      One row per week with any cost or call. Previous means the calendar week before, and unit
      costs divide the week's whole cost.
    config:
      contract: {enforced: true}
      meta: {grain: [week_start]}
    columns:
      - {name: week_start, data_type: date, description: The week's Monday.}
      - {name: cost, data_type: "decimal(34, 18)", description: "The week's cost, costs/ included."}
      - {name: previous_cost, data_type: "decimal(34, 18)", description: The previous week's cost.}
      - {name: cost_change, data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}", description: The change as a fraction of the previous week.}
      - {name: calls, data_type: bigint, description: The week's calls.}
      - {name: calls_change, data_type: *double, description: The change as a fraction of the previous week.}
      - {name: input_cost_share, data_type: *double, description: The share of cost that is uncached input.}
      - {name: output_cost_share, data_type: *double, description: The share that is generated output.}
      - {name: cache_read_cost_share, data_type: *double, description: The share that is prompt-cache reads and response-cache hits.}
      - {name: cache_write_cost_share, data_type: *double, description: The share that is writes to either cache.}
      - {name: other_cost_share, data_type: *double, description: "The share that is searches, billers' own charges and costs/."}
      - {name: structure_shifted, data_type: boolean, description: Whether any of the five shares moved by 5 points or more.}
      - {name: untagged_share, data_type: *double, description: The share that has no team and no rule.}
      - {name: prompt_hit_rate, data_type: *double, description: Cached over all input tokens.}
      - {name: previous_prompt_hit_rate, data_type: *double, description: The same for the previous week.}
      - {name: active_users, data_type: bigint, description: Distinct users with a call.}
      - {name: cost_per_active_user, data_type: "decimal(34, 18)", description: Cost over active users.}
      - {name: cost_per_active_user_change, data_type: *double, description: The change as a fraction of the previous week.}
      - {name: successful_sessions, data_type: bigint, description: "Sessions whose last call is in this week, and that outcomes/ calls a success."}
      - {name: cost_per_successful_session, data_type: "decimal(34, 18)", description: Cost over successful sessions.}
      - {name: operations, data_type: bigint, description: Distinct operations with a call.}
      - {name: cost_per_operation, data_type: "decimal(34, 18)", description: Cost over operations.}
      - {name: billed_cost, data_type: "decimal(34, 18)", description: What daily bills say for the week's days so far.}
      - {name: variance, data_type: "decimal(34, 18)", description: "Ledger less billed, on those days."}
      - {name: variance_rate, data_type: *double, description: That variance as a fraction of the bills.}
      - {name: is_complete, data_type: boolean, description: Whether the week's Sunday is not after the last day with data.}
