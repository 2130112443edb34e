# Every column loads as text, so that nothing is rounded or retyped. Staging checks and casts it.
# DuckDB, Postgres and Spark share no other name for text than varchar with a length.
# In a host project the alias leaves the table's name free for the host's own seed.
seeds:
  - name: llm_accepted_variances
    description: One row per understood difference between the ledger and a bill, in llm_currency.
    config:
      alias: llm_accepted_variances{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        month: &text varchar(65535)
        provider: *text
        model: *text
        amount: *text
        reason: *text
        approved_by: *text

  - name: llm_alias_overrides
    description: One row per deployment or gateway name, with the model that it stands for.
    config:
      alias: llm_alias_overrides{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        alias: *text
        provider: *text
        model: *text

  - name: llm_budgets
    description: One row per monthly budget and period, in llm_currency.
    config:
      alias: llm_budgets{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        scope: *text
        name: *text
        monthly_amount: *text
        valid_from: *text
        valid_to: *text

  - name: llm_cache_investments
    description: One row per sum spent on building a cache, in llm_currency.
    config:
      alias: llm_cache_investments{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        date: *text
        amount: *text
        description: *text

  - name: llm_exclusions
    description: One row per model, request, key or file whose calls are left out on purpose.
    config:
      alias: llm_exclusions{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        match_on: *text
        value: *text
        valid_from: *text
        valid_to: *text
        reason: *text
        approved_by: *text

  - name: llm_fx_overrides
    description: One row per exchange rate of your own. It serves both ways, and wins over the shipped rate.
    config:
      alias: llm_fx_overrides{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        from_currency: *text
        to_currency: *text
        rate: *text
        valid_from: *text
        valid_to: *text
        as_of: *text
        source: *text

  - name: llm_late_files
    description: One row per file whose late rows may correct closed ones, saying whether it adds to them or replaces them.
    config:
      alias: llm_late_files{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        source_file: *text
        treatment: *text
        reason: *text
        approved_by: *text

  - name: llm_owners
    description: One row per key, user or feature and period, with the team that answers for its untagged calls.
    config:
      alias: llm_owners{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        match_on: *text
        value: *text
        team: *text
        valid_from: *text
        valid_to: *text

  - name: llm_price_overrides
    description: One row per price of your own. It wins over the list, and takes no discount.
    config:
      alias: llm_price_overrides{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        provider: *text
        model: *text
        service_tier: *text
        region: *text
        time_band: *text
        cache_mode: *text
        thinking_mode: *text
        min_prompt_tokens: *text
        min_output_tokens: *text
        currency: *text
        valid_from: *text
        valid_to: *text
        input_per_mtok: *text
        output_per_mtok: *text
        cache_read_per_mtok: *text
        cache_write_per_mtok: *text
        cache_write_long_per_mtok: *text
        input_audio_per_mtok: *text
        cache_read_audio_per_mtok: *text
        output_audio_per_mtok: *text
        input_image_per_mtok: *text
        cache_read_image_per_mtok: *text
        output_image_per_mtok: *text
        response_hit_per_mtok: *text
        response_write_per_mtok: *text
        web_search_per_k: *text
        as_of: *text
        source: *text

  - name: llm_provider_terms
    description: One row per provider and period, with the price list, the discount and the cache's owner.
    config:
      alias: llm_provider_terms{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        provider: *text
        price_currency: *text
        discount_rate: *text
        cache_owner: *text
        valid_from: *text
        valid_to: *text

  - name: llm_shared_cost_rules
    description: One row per shared feature and period, or per team of a fixed split.
    config:
      alias: llm_shared_cost_rules{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        feature: *text
        driver: *text
        period: *text
        team: *text
        weight: *text
        valid_from: *text
        valid_to: *text
        description: *text
