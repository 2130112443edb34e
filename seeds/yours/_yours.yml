# Every column loads as text, so that nothing is rounded or retyped. Staging checks and casts it.
# In a host project the alias leaves the table's name free for the host's own seed.
seeds:
  - name: llm_accepted_variances
    description: One row per understood difference between the ledger and a bill, in llm_currency.
    config:
      alias: llm_accepted_variances{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        month: string
        provider: string
        model: string
        amount: string
        reason: string
        approved_by: string

  - name: llm_alias_overrides
    description: One row per deployment or gateway name, with the model that it stands for.
    config:
      alias: llm_alias_overrides{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        alias: string
        provider: string
        model: string

  - name: llm_budgets
    description: One row per monthly budget and period, in llm_currency.
    config:
      alias: llm_budgets{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        scope: string
        name: string
        monthly_amount: string
        valid_from: string
        valid_to: string

  - name: llm_cache_investments
    description: One row per sum spent on building a cache, in llm_currency.
    config:
      alias: llm_cache_investments{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        date: string
        amount: string
        description: string

  - name: llm_exclusions
    description: One row per model, request, key or file whose calls are left out on purpose.
    config:
      alias: llm_exclusions{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        match_on: string
        value: string
        valid_from: string
        valid_to: string
        reason: string
        approved_by: string

  - name: llm_fx_overrides
    description: One row per exchange rate of your own. It serves both ways, and wins over the shipped rate.
    config:
      alias: llm_fx_overrides{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        from_currency: string
        to_currency: string
        rate: string
        valid_from: string
        valid_to: string
        as_of: string
        source: string

  - name: llm_late_files
    description: One row per file whose late rows may correct closed ones, saying whether it adds to them or replaces them.
    config:
      alias: llm_late_files{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        source_file: string
        treatment: string
        reason: string
        approved_by: string

  - name: llm_owners
    description: One row per key, user or feature and period, with the team that answers for its untagged calls.
    config:
      alias: llm_owners{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        match_on: string
        value: string
        team: string
        valid_from: string
        valid_to: string

  - name: llm_price_overrides
    description: One row per price of your own. It wins over the list, and takes no discount.
    config:
      alias: llm_price_overrides{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        provider: string
        model: string
        service_tier: string
        region: string
        time_band: string
        cache_mode: string
        thinking_mode: string
        min_prompt_tokens: string
        min_output_tokens: string
        currency: string
        valid_from: string
        valid_to: string
        input_per_mtok: string
        output_per_mtok: string
        cache_read_per_mtok: string
        cache_write_per_mtok: string
        cache_write_long_per_mtok: string
        input_audio_per_mtok: string
        cache_read_audio_per_mtok: string
        output_audio_per_mtok: string
        input_image_per_mtok: string
        cache_read_image_per_mtok: string
        output_image_per_mtok: string
        response_hit_per_mtok: string
        response_write_per_mtok: string
        web_search_per_k: string
        as_of: string
        source: string

  - name: llm_provider_terms
    description: One row per provider and period, with the price list, the discount and the cache's owner.
    config:
      alias: llm_provider_terms{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        provider: string
        price_currency: string
        discount_rate: string
        cache_owner: string
        valid_from: string
        valid_to: string

  - name: llm_shared_cost_rules
    description: One row per shared feature and period, or per team of a fixed split.
    config:
      alias: llm_shared_cost_rules{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        feature: string
        driver: string
        period: string
        team: string
        weight: string
        valid_from: string
        valid_to: string
        description: string
