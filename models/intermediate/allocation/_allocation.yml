models:
  - name: int_llm__other_costs
    description: >
      One row per cost that is not a call, in llm_currency, with its team or the mark that it is shared.
  - name: int_llm__sharing_periods
    description: >
      One row per shared feature and period in which its rule does not change.
  - name: int_llm__incurred_costs
    description: >
      One row per day, team, business line, feature, provider, model and source, before
      allocation.
  - name: int_llm__share_weights
    description: >
      One row per pool of shared cost and business line of a team that takes a share.
  - name: int_llm__shares
    description: >
      One row per shared daily line and business line that takes a share of it.
  - name: int_llm__checked_costs
    description: >
      One row per cost that is not a call, in its own currency, with any reject_reason.
  - name: int_llm__costs
    description: |
      One row per day, team, business line, feature, provider, model, source and kind of allocation.
      Cost before and after allocation, with a name such as (unknown) for every blank. fct_llm__costs shows it.
