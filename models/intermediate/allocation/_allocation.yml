models:
  - name: int_llm__other_costs
    description: >
      One row per cost that is not a call, in llm_currency, with its team or the mark that it is shared.
      Equal lines in one file all count, and another file's repeats of them do not.
    columns:
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - {name: cost_date, description: "{{ doc('llm_cost_date') }}"}
      - {name: team, description: "The team on the line, else its feature's owner in llm_owners. Null if there is none."}
      - {name: is_shared, description: "Whether the cost is to be split among teams: it has no team, and its feature has a rule in llm_shared_cost_rules that day."}
      - {name: feature, description: "{{ doc('llm_cost_feature') }}"}
      - {name: provider, description: "{{ doc('llm_cost_provider') }}"}
      - {name: description, description: "{{ doc('llm_cost_description') }}"}
      - {name: amount, description: "{{ doc('llm_cost_amount') }}"}
      - {name: currency, description: "{{ doc('llm_cost_currency') }}"}
      - {name: copies, description: How many other files repeat the line. Those are not counted.}
      - {name: fx_rate, description: Units of llm_currency per unit of the currency on cost_date. Null if there is no rate.}
      - {name: cost, description: The amount in llm_currency. Null if there is no exchange rate.}
  - name: int_llm__sharing_periods
    description: >
      One row per shared feature and period in which its rule does not change.
      The rules are those of llm_shared_cost_rules.
    columns:
      - &pool_feature {name: feature, description: The feature whose cost is shared.}
      - {name: valid_from, description: "The first day of the period, in llm_timezone. 1900-01-01 is open."}
      - {name: valid_to, description: The first day after it. 9999-01-01 is open.}
      - &pool_driver {name: driver, description: "What the cost is split by: calls, tokens, cost, even or fixed."}
      - &pool_period {name: period, description: "day or month: how long the teams' usage is summed for a split."}
  - name: int_llm__incurred_costs
    description: >
      One row per day, team, business line, feature, provider, model and source, before allocation.
      It adds the lines of costs/ to the calls, and marks each cost as direct, shared or untagged.
    columns:
      - {name: cost_date, description: "{{ doc('llm_line_cost_date') }}"}
      - {name: team, description: "The team that incurred the cost, after llm_owners. Null if the cost is shared or untagged."}
      - {name: biz_line, description: "The call's business line, else the team. Null if there is no team."}
      - {name: feature, description: The feature that incurred the cost. Null if none was given.}
      - &unnamed_provider {name: provider, description: Who bills it. Null if that is not known.}
      - &unnamed_model {name: model, description: The model. Null on lines from costs/.}
      - {name: cost_source, description: "{{ doc('llm_line_cost_source') }}"}
      - {name: allocation, description: "{{ doc('llm_line_allocation') }}"}
      - {name: driver, description: "{{ doc('llm_line_driver') }}"}
      - {name: period, description: "day or month: how long usage is summed to split this cost. Null unless it is shared."}
      - {name: period_start, description: The first day of that day or month. Null unless the cost is shared.}
      - {name: rule_from, description: The first day of the row of int_llm__sharing_periods that applies. Null unless the cost is shared.}
      - {name: cost, description: "The cost before allocation, in llm_currency."}
      - {name: calls, description: The number of calls. 0 on lines from costs/.}
      - {name: tokens, description: "{{ doc('llm_line_tokens') }}"}
  - name: int_llm__share_weights
    description: >
      One row per pool of shared cost and business line of a team that takes a share.
      A pool is one feature's shared cost under one rule in one day or month. Teams are weighed by their direct
      usage.
    columns:
      - *pool_feature
      - &pool_rule_from {name: rule_from, description: The first day of the row of int_llm__sharing_periods that applies.}
      - &pool_period_start {name: period_start, description: The first day of that day or month.}
      - {name: team, description: The team that takes a share.}
      - &pool_team_usage {name: team_usage, description: "The team's weight: its own calls, tokens or cost in the period, 1 for even, or its fixed weight."}
      - &pool_total_team_usage {name: total_team_usage, description: The sum of all teams' weights in the pool. A team's share is team_usage over this.}
      - {name: biz_line, description: "One of its business lines with usage, or the team itself if none has any."}
      - {name: line_usage, description: "The line's own calls, tokens or cost in the period. It is cost for even and fixed, and 1 if no line has usage."}
      - {name: total_line_usage, description: The sum of line_usage within the team. A line's part of the team's share is line_usage over this.}
  - name: int_llm__shares
    description: >
      One row per shared daily line and business line that takes a share of it.
      Shares are rounded to 10 places and the largest weight takes the remainder, so they add up exactly.
    columns:
      - {name: cost_date, description: "{{ doc('llm_line_cost_date') }}"}
      - *pool_feature
      - *unnamed_provider
      - *unnamed_model
      - {name: cost_source, description: "{{ doc('llm_line_cost_source') }}"}
      - *pool_driver
      - *pool_period
      - *pool_period_start
      - *pool_rule_from
      - {name: team, description: "The team that takes the share. Null if no team has any weight: the cost then stays whole on this row."}
      - {name: biz_line, description: The business line within that team. Null if there is no team.}
      - *pool_team_usage
      - *pool_total_team_usage
      - {name: cost, description: "The share, in llm_currency."}
  - name: int_llm__checked_costs
    description: >
      One row per cost that is not a call, in its own currency, with any reject_reason.
    columns:
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - {name: cost_date, description: "{{ doc('llm_cost_date') }}"}
      - {name: amount, description: "{{ doc('llm_cost_amount') }}"}
      - {name: currency, description: "{{ doc('llm_cost_currency') }}"}
      - {name: feature, description: "{{ doc('llm_cost_feature') }}"}
      - {name: team, description: "{{ doc('llm_cost_team') }}"}
      - {name: provider, description: "{{ doc('llm_cost_provider') }}"}
      - {name: description, description: "{{ doc('llm_cost_description') }}"}
      - {name: reject_reason, description: "{{ doc('llm_reject_reason') }}"}
  - name: int_llm__costs
    description: |
      One row per day, team, business line, feature, provider, model, source and kind of allocation.
      Cost before and after allocation, with a name such as (unknown) for every blank. fct_llm__costs shows it.
    columns:
      - {name: cost_date, description: "{{ doc('llm_line_cost_date') }}"}
      - {name: team, description: "{{ doc('llm_line_team') }}"}
      - {name: biz_line, description: "{{ doc('llm_line_biz_line') }}"}
      - {name: feature, description: "{{ doc('llm_line_feature') }}"}
      - {name: provider, description: "{{ doc('llm_line_provider') }}"}
      - {name: model, description: "{{ doc('llm_line_model') }}"}
      - {name: cost_source, description: "{{ doc('llm_line_cost_source') }}"}
      - {name: allocation, description: "{{ doc('llm_line_allocation') }}"}
      - {name: driver, description: "{{ doc('llm_line_driver') }}"}
      - {name: direct_cost, description: "{{ doc('llm_line_direct_cost') }}"}
      - {name: cost, description: "{{ doc('llm_line_cost') }}"}
      - {name: calls, description: "{{ doc('llm_line_calls') }}"}
      - {name: tokens, description: "{{ doc('llm_line_tokens') }}"}
