models:
  - name: stg_llm__calls
    description: >
      One row per row of today's calls, from files and from a table.
  - name: stg_llm__bills
    description: >
      One row per row of today's bills, from files and from a table.
  - name: stg_llm__costs
    description: >
      One row per row of today's costs, from files and from a table.
  - name: stg_llm__outcomes
    description: >
      One row per logged outcome of a session.
  - name: stg_llm__prices
    description: >
      One row per listed or overriding price, typed, with any problem.
  - name: stg_llm__alias_overrides
    description: >
      One row per row of llm_alias_overrides, typed, with any problem.
  - name: stg_llm__fx_overrides
    description: >
      One row per row of llm_fx_overrides, typed, with any problem.
  - name: stg_llm__provider_terms
    description: >
      One row per row of llm_provider_terms, typed, with any problem.
  - name: stg_llm__owners
    description: >
      One row per row of llm_owners, typed, with any problem.
  - name: stg_llm__exclusions
    description: >
      One row per row of llm_exclusions, typed, with any problem.
  - name: stg_llm__late_files
    description: >
      One row per row of llm_late_files, typed, with any problem.
  - name: stg_llm__shared_cost_rules
    description: >
      One row per row of llm_shared_cost_rules, typed, with any problem.
  - name: stg_llm__budgets
    description: >
      One row per row of llm_budgets, typed, with any problem.
  - name: stg_llm__cache_investments
    description: >
      One row per row of llm_cache_investments, typed, with any problem.
  - name: stg_llm__accepted_variances
    description: >
      One row per row of llm_accepted_variances, typed, with any problem.
  - name: stg_llm__provider_aliases
    description: >
      One row per row of llm_provider_aliases, typed, with any problem.
  - name: stg_llm__model_aliases
    description: >
      One row per row of llm_model_aliases, typed, with any problem.
  - name: stg_llm__peak_windows
    description: >
      One row per row of llm_peak_windows, typed, with any problem.
  - name: stg_llm__fx_rates
    description: >
      One row per row of llm_fx_rates, typed, with any problem.
