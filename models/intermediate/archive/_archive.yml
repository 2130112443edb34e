models:
  - name: int_llm__closed_parts
    description: >
      One row per day of a file that the archive keeps, with the file that holds it whole today, if one does.
  - name: int_llm__contested_rows
    description: >
      One row per call or cost of a closed month that only the archive or only today's files hold as it was.
  - name: int_llm__unpaired_rows
    description: >
      One row per contested row that the other side does not have: an archived row that has expired,
      or a late one.
  - name: int_llm__corrections
    description: >
      One row per late row that may correct an archived one, with that row.
  - name: int_llm__replaced_rows
    description: >
      One row per archived row, of a part that no file holds whole, that a row of today's files replaces.
  - name: int_llm__logged_calls
    description: >
      One row per logged call: today's, and the archived ones that no file or table holds any more.
      For those, last_seen is the last close at which one did.
  - name: int_llm__logged_costs
    description: >
      One row per line of costs: today's, and the archived ones that no file or table holds any more.
  - name: int_llm__logged_bills
    description: >
      One row per bill line: today's, and the archived ones whose days no bill covers any more.
  - name: int_llm__own_calls
    description: >
      One row per archived row with no id that its close counted as a call, though other files had equal rows.
