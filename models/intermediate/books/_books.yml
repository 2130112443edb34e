models:
  - name: int_llm__closed_parts
    config: {meta: {dated_by: row_date}}
    description: >
      One row per day of a file that closed/ keeps, with the file that holds it whole today, if one does.
  - name: int_llm__replaced_rows
    description: >
      One row per archived row, of a part that no file holds whole, that today's files hold, correct or delete.
  - name: int_llm__build
    description: >
      One row: the last build that reached the books, a fingerprint of them as it left them, and
      the price formula that `llm-ledger explain` spells out.
