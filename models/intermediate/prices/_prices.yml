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
  - name: int_llm__rates
    description: >
      One row per day and price in use, with its rates for one token after discount, both
      converted and in its own currency.
