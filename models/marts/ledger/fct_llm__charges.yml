models:
  - name: fct_llm__charges
    description: >
      One row per day, model, meter and price, like a line of an invoice. Its total is that of
      fct_llm__calls.
    config:
      contract: {enforced: true}
      meta: {grain: [charge_date, provider, model, meter, unit_price, price_id]}
    columns:
      - {name: charge_date, data_type: date, description: The day of the calls in llm_timezone.}
      - {name: provider, data_type: string, description: Who bills them.}
      - {name: model, data_type: string, description: "The model, as the price book names it."}
      - {name: meter, data_type: string, description: "What is counted, such as input (not cached), cache_read, output or web_search. An amount that is booked whole is charged or logged."}
      - {name: quantity, data_type: "decimal(24, 6)", description: How many tokens or searches. Null for an amount that is booked whole.}
      - {name: unit_price, data_type: "decimal(22, 18)", description: "The price of one, after discount and in llm_currency."}
      - {name: cost, data_type: "decimal(34, 18)", description: "quantity × unit_price, or the amount that is booked whole."}
      - {name: price_id, data_type: string, description: The row of dim_llm__prices that the unit price comes from.}
