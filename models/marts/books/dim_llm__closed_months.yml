models:
  - name: dim_llm__closed_months
    description: >
      One row per closed month. A month that is not here is open.
    config:
      contract: {enforced: true}
      meta: {grain: [month_start]}
    columns:
      - {name: month_start, data_type: date, description: The month's first day.}
      - {name: closed_at, data_type: timestamp, description: "When it was closed, in UTC."}
      - {name: reason, data_type: string, description: "The reason given, which a month needs if no bill confirms some of its calls."}
      - {name: mode, data_type: string, description: "showback or chargeback, as it was when the month closed."}
      - {name: closed_in, data_type: string, description: "Its folder in closed/, named for the last of the months that closed together."}
      - {name: start_date, data_type: date, description: "llm_start_date when it was closed, if that was set."}
