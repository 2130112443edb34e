# Every column loads as text, so that nothing is rounded or retyped.
seeds:
- name: llm_accepted_variances
  description: One row per understood difference between the ledger and a bill, in
    llm_currency.
  config:
    column_types:
      month: string
      provider: string
      model: string
      amount: string
      reason: string
      approved_by: string
    full_refresh: true
- name: llm_alias_overrides
  description: One row per deployment or gateway name, with the model that it stands
    for.
  config:
    column_types:
      alias: string
      provider: string
      model: string
    full_refresh: true
- name: llm_budgets
  description: One row per monthly budget and period, in llm_currency.
  config:
    column_types:
      scope: string
      name: string
      monthly_amount: string
      valid_from: string
      valid_to: string
    full_refresh: true
- name: llm_cache_investments
  description: One row per sum spent on building a cache, in llm_currency.
  config:
    column_types:
      date: string
      amount: string
      description: string
    full_refresh: true
- name: llm_exclusions
  description: One row per model, request, key or file whose calls are left out on
    purpose.
  config:
    column_types:
      match_on: string
      value: string
      valid_from: string
      valid_to: string
      reason: string
      approved_by: string
    full_refresh: true
- name: llm_fx_overrides
  description: One row per exchange rate of your own. It serves both ways, and wins
    over the shipped rate.
  config:
    column_types:
      from_currency: string
      to_currency: string
      rate: string
      valid_from: string
      valid_to: string
      as_of: string
      source: string
    full_refresh: true
- name: llm_owners
  description: One row per key, user or feature and period, with the team that answers
    for its untagged calls.
  config:
    column_types:
      match_on: string
      value: string
      team: string
      valid_from: string
      valid_to: string
    full_refresh: true
- name: llm_price_overrides
  description: One row per price of your own. It wins over the list, and takes no
    discount.
  config:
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
    full_refresh: true
- name: llm_provider_terms
  description: One row per provider and period, with the price list, the discount
    and the cache's owner.
  config:
    column_types:
      provider: string
      price_currency: string
      discount_rate: string
      cache_owner: string
      valid_from: string
      valid_to: string
    full_refresh: true
- name: llm_shared_cost_rules
  description: One row per shared feature and period, or per team of a fixed split.
  config:
    column_types:
      feature: string
      driver: string
      period: string
      team: string
      weight: string
      valid_from: string
      valid_to: string
      description: string
    full_refresh: true
