models:
  - name: int_llm__prices
    description: >
      One row per usable price, under the price book's names, with its id.
  - name: int_llm__fx_rates
    description: >
      One row per currency and period, with the one rate into llm_currency that holds then.
  - name: int_llm__model_names
    description: >
      One row per spelling of a provider and model in the inputs, with what it names.
  - name: int_llm__meters
    description: >
      One row per meter: a kind of token or use that has a price of its own.
  - name: int_llm__price_requests
    description: >
      One row per kind of call, day, time band, stretch of time and range of sizes within which one
      price applies.
  - name: int_llm__chosen_prices
    description: >
      One row per price request and alternative, with the price row, the discount and the exchange
      rate that apply.
  - name: int_llm__unit_prices
    description: >
      One row per price row, discount, exchange rate and meter, with the price of one token or
      search.
  - name: int_llm__rates
    description: >
      One row per price request, with its chosen price and the unit price of every meter side by
      side.
  - name: int_llm__price_slots
    description: >
      One row per price request and quarter of an hour with calls. Every call falls in exactly one.
  - name: int_llm__alternative_costs
    description: >
      One row per row of int_llm__metered_days and alternative, with what it would have cost at list
      prices, in the batch tier or off peak.
