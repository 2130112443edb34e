models:
  - name: int_llm__period_sides
    description: >
      One row per week and month that share a day of cost, and comparison that those days are part of.
      They count in their own week and month, and as the previous side of the next ones.
  - name: int_llm__paired_usage
    description: >
      One row per week or month, side (its own usage or that of the period before), lot and layer.
      A lot is a feature's usage of one cell at one price, within one week and one month. A cell is a
      model at one tier, region, threshold and time band. The layers take a lot's cost apart: `plain`
      is every token at its price with no cache, and each other layer is what one cache adds or takes
      off. Units times rate, summed over the layers, is the lot's cost. Its calls, tokens and cost
      are repeated on each layer.
  - name: int_llm__call_effects
    description: >
      One row per week or month and feature that had calls in it and in the period before, with
      what their size, their caches and their prices did to its cost.
  - name: int_llm__forecasts
    description: >
      One row per team, business line, feature and model, and one for the total, with its forecast
      for the last month's end.
  - name: int_llm__cost_rhythms
    description: >
      One row per team, business line, feature, model or total, day, source and rhythm: whether the
      cost runs from day to day, or is a lump that is due again this month. Forecasts and budgets read it.
  - name: int_llm__line_days
    description: >
      One row per day, business line and model, with what the alerts measure and the whole ledger's
      usual day.
  - name: int_llm__new_spend
    description: >
      One row per day on which a line that is too young for a baseline is large.
  - name: int_llm__abnormal_users
    description: >
      One row per week and user who spent far more than both their own past and their peers.
  - name: int_llm__largest_sessions
    description: >
      One row per week and abnormal user, with their session of the most tokens.
  - name: int_llm__period_costs
    description: >
      One row per week or month, dimension and name, with its share, change and rank.
