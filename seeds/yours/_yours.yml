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
    columns:
      - {name: month, description: "The month of the bill. It is written as 2026-08, and read as its first day."}
      - {name: provider, description: Who sent the bill.}
      - {name: model, description: The model on the reconciliation's row. Blank is (all).}
      - {name: amount, description: "The difference that is accepted, ledger less billed, in llm_currency. Rows for one month and model add up."}
      - &seed_reason {name: reason, description: "Why, for the auditor. Blank if not given."}
      - &seed_approved_by {name: approved_by, description: Who approved it. Blank if not given.}

  - name: llm_alias_overrides
    description: One row per deployment or gateway name, with the model that it stands for.
    config:
      alias: llm_alias_overrides{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        alias: *text
        provider: *text
        model: *text
    columns:
      - {name: alias, description: "The name in your logs, such as a deployment's. Case does not matter."}
      - {name: provider, description: "Who bills for it. Blank keeps the logged provider, or the model's usual one."}
      - {name: model, description: The model that the name stands for.}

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
    columns:
      - {name: scope, description: "What the budget is for: total, team, biz_line, feature or model."}
      - {name: name, description: "The team, business line, feature or model. Blank for the total."}
      - {name: monthly_amount, description: "The budget for one month, in llm_currency."}
      - &seed_valid_from {name: valid_from, description: "The first day on which the row holds, in llm_timezone. Blank is open."}
      - &seed_valid_to {name: valid_to, description: The first day on which it no longer holds. Blank is open.}

  - name: llm_cache_investments
    description: One row per sum spent on building a cache, in llm_currency.
    config:
      alias: llm_cache_investments{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        date: *text
        amount: *text
        description: *text
    columns:
      - {name: date, description: The day on which the sum was spent.}
      - {name: amount, description: "What was spent on building a cache, in llm_currency."}
      - {name: description, description: What it was spent on. Blank if not given.}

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
    columns:
      - {name: match_on, description: "The field that picks the calls to leave out: model, request_id, api_key or source_file."}
      - {name: value, description: What that field must equal.}
      - *seed_valid_from
      - *seed_valid_to
      - *seed_reason
      - *seed_approved_by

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
    columns:
      - {name: from_currency, description: The currency that is converted. It or to_currency must be llm_currency.}
      - {name: to_currency, description: The currency that it is converted into.}
      - {name: rate, description: Units of to_currency per unit of from_currency.}
      - *seed_valid_from
      - *seed_valid_to
      - &seed_as_of {name: as_of, description: The day on which the row was last checked against its source. Blank if not given.}
      - &seed_source {name: source, description: Where the row comes from. Blank if not given.}

  - name: llm_late_files
    description: One row per file whose late rows may correct closed ones, saying whether it adds to them or replaces them.
    config:
      alias: llm_late_files{{ '_shipped' if project_name != 'llm_ledger' }}
      column_types:
        source_file: *text
        treatment: *text
        reason: *text
        approved_by: *text
    columns:
      - {name: source_file, description: "The file or table with the late rows, as the finding names it."}
      - {name: treatment, description: "adds if its late rows are further calls or costs, or replaces if they correct archived ones."}
      - *seed_reason
      - *seed_approved_by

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
    columns:
      - {name: match_on, description: "The field that picks the calls with no team: api_key, user_id or feature. They are tried in that order."}
      - {name: value, description: What that field must equal.}
      - {name: team, description: The team that answers for those calls.}
      - *seed_valid_from
      - *seed_valid_to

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
    columns:
      - {name: provider, description: Who bills at this price.}
      - {name: model, description: The model that the price is for.}
      - {name: service_tier, description: The tier that it applies to. Blank is standard.}
      - {name: region, description: The region that it applies to. Blank is the general price.}
      - {name: time_band, description: peak or off_peak. Blank fits any hour.}
      - {name: cache_mode, description: "explicit, for a prompt cache that was asked for. Blank fits any."}
      - {name: thinking_mode, description: on or off. Blank fits either.}
      - {name: min_prompt_tokens, description: The fewest input tokens per call that it applies to. Blank is 0.}
      - {name: min_output_tokens, description: The fewest output tokens per call that it applies to. Blank is 0.}
      - {name: currency, description: "The currency of the row's prices, such as USD."}
      - {name: valid_from, description: "The first instant at which the row holds, in UTC. Blank is open."}
      - {name: valid_to, description: "The first instant at which it no longer holds, in UTC. Blank is open."}
      - {name: input_per_mtok, description: "The price of a million uncached text input tokens. 0 is free, and blank is unknown."}
      - {name: output_per_mtok, description: "The price of a million text output tokens, reasoning included. Blank is unknown."}
      - {name: cache_read_per_mtok, description: The price of a million text tokens read from the prompt cache. Blank is unknown.}
      - {name: cache_write_per_mtok, description: The whole price of a million tokens written to the prompt cache for under an hour. Blank is unknown.}
      - {name: cache_write_long_per_mtok, description: The whole price of a million tokens written to it for an hour or more. Blank is unknown.}
      - {name: input_audio_per_mtok, description: The price of a million uncached audio input tokens. Blank is unknown.}
      - {name: cache_read_audio_per_mtok, description: The price of a million audio tokens read from the prompt cache. Blank is unknown.}
      - {name: output_audio_per_mtok, description: The price of a million audio output tokens. Blank is unknown.}
      - {name: input_image_per_mtok, description: The price of a million uncached image input tokens. Blank means the text price.}
      - {name: cache_read_image_per_mtok, description: The price of a million image tokens read from the prompt cache. Blank means the text price.}
      - {name: output_image_per_mtok, description: The price of a million image output tokens. Blank is unknown.}
      - {name: response_hit_per_mtok, description: The price of a million output tokens served from a response cache. Blank is unknown.}
      - {name: response_write_per_mtok, description: The premium on a million output tokens written to a response cache. Blank is unknown.}
      - {name: web_search_per_k, description: The price of a thousand searches. Blank is unknown.}
      - *seed_as_of
      - *seed_source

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
    columns:
      - {name: provider, description: The provider that the terms are with.}
      - {name: price_currency, description: "The currency of the price list that you are billed from. Blank prefers llm_currency, then USD."}
      - {name: discount_rate, description: "The share off list prices: 0.15 is 15%. Blank is none."}
      - {name: cache_owner, description: "own or platform: whose saving the prompt cache is where the log does not say. Blank is the provider's usual case."}
      - *seed_valid_from
      - *seed_valid_to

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
    columns:
      - {name: feature, description: The feature whose cost with no team is shared.}
      - {name: driver, description: "What it is split by: the teams' own calls, tokens or cost, even shares, or fixed weights."}
      - {name: period, description: "month or day: how long the teams' usage is summed for a split. Blank is month."}
      - {name: team, description: The team that takes a share of a fixed split. Blank for other drivers.}
      - {name: weight, description: "That team's weight, 0 or more. Its share is this over the sum of the weights. Blank for other drivers."}
      - *seed_valid_from
      - *seed_valid_to
      - {name: description, description: Why it is split this way. Blank if not given.}
