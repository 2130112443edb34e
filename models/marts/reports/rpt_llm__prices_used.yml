models:
  - name: rpt_llm__prices_used
    description: >
      One row per month, model, price row and discount that priced a call. dim_llm__prices has the
      rates.
    config:
      contract: {enforced: true}
      meta: {grain: [month_start, provider, model, price_id, discount_rate]}
    columns:
      - {name: month_start, data_type: date, description: The month's first day.}
      - {name: provider, data_type: string, description: The provider.}
      - {name: model, data_type: string, description: The model.}
      - {name: price_id, data_type: string, description: "The price row. Null where the biller logged its own charge, or a call needed no price."}
      - {name: discount_rate, data_type: "decimal(5, 4)", description: The discount taken off the row's rates.}
      - {name: lowest_fx_rate, data_type: "decimal(20, 14)", description: The month's lowest rate from the price's currency to llm_currency.}
      - {name: highest_fx_rate, data_type: "decimal(20, 14)", description: The month's highest.}
      - {name: calls, data_type: bigint, description: The calls priced.}
      - {name: cost, data_type: "decimal(34, 18)", description: What they cost.}
