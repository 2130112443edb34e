# Each is empty while no month is closed.
models:
  - name: stg_llm__closed_months
    description: One row per closed month, with the settings that it was closed with.
  - name: stg_llm__closed_journal
    description: One row per journal line of a closed posting month, as it was signed.
  - name: stg_llm__closed_parts
    description: One row per part that is in force. A part is one day of one file or table, as a close found it.
  - name: stg_llm__closed_calls
    description: One row per logged call that any close has stored. Only those of the parts in force count.
  - name: stg_llm__closed_costs
    description: One row per line of costs that any close has stored. Only those of the parts in force count.
  - name: stg_llm__closed_bills
    description: One row per bill line that any close has stored. Only those of the parts in force count.
