models:
  - name: rpt_llm__chargeback
    description: >
      One row per posting month and team. The amounts are whole cents, and add up to the month's
      journal total rounded to cents.
    config:
      contract: {enforced: true}
      meta: {grain: [posting_month, team]}
    columns:
      - {name: posting_month, data_type: date, description: The month whose books carry the amount.}
      - {name: team, data_type: string, description: "Who bears it. (unknown) and (shared) are no team, and are charged to none."}
      - {name: amount, data_type: "decimal(18, 2)", description: "The charge in llm_currency: journal_amount rounded down to two places, plus 0.01 if the team gets a spare cent."}
      - {name: mode, data_type: string, description: "showback before llm_chargeback_from, then chargeback. A closed month keeps its mode."}
      - {name: journal_amount, data_type: "decimal(34, 18)", description: The exact sum of the team's journal lines.}
      - {name: restated_amount, data_type: "decimal(34, 18)", description: The part of that sum that restates closed months.}
      - {name: is_closed, data_type: boolean, description: Whether the posting month is closed.}
