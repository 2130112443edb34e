# The made-up company's rules. They join the seeds of the same name only while the sample is built.
seeds:
  - name: sample_llm_provider_terms
    description: Made-up rows of llm_provider_terms.
    config:
      enabled: &sample_is_built >-
        {{ (project_name == 'llm_ledger' and not (
          var('llm_data_dir', none) or var('llm_calls_relation', none) or var('llm_bills_relation', none)
          or var('llm_costs_relation', none) or var('llm_outcomes_relation', none)
        )) | as_bool }}
      column_types:
        provider: string
        price_currency: string
        discount_rate: string
        cache_owner: string
        valid_from: string
        valid_to: string

  - name: sample_llm_owners
    description: Made-up rows of llm_owners.
    config:
      enabled: *sample_is_built
      column_types:
        match_on: string
        value: string
        team: string
        valid_from: string
        valid_to: string

  - name: sample_llm_shared_cost_rules
    description: Made-up rows of llm_shared_cost_rules.
    config:
      enabled: *sample_is_built
      column_types:
        feature: string
        driver: string
        period: string
        team: string
        weight: string
        valid_from: string
        valid_to: string
        description: string

  - name: sample_llm_budgets
    description: Made-up rows of llm_budgets.
    config:
      enabled: *sample_is_built
      column_types:
        scope: string
        name: string
        monthly_amount: string
        valid_from: string
        valid_to: string

  - name: sample_llm_cache_investments
    description: Made-up rows of llm_cache_investments.
    config:
      enabled: *sample_is_built
      column_types:
        date: string
        amount: string
        description: string
