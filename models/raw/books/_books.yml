models:
  - name: raw_llm__build
    description: >
      One row: how the last build began. close_month compares it with the vars and seeds that it
      is given.
  - name: raw_llm__closes
    description: >
      One row per close in closed/, or one for the first file there that is damaged. This is where
      closed months enter the lineage: the model checks them, and publishes them as the views
      raw_llm__closed_months, _journal, _parts, _calls, _costs and _bills.
    config:
      enabled: "{{ (target.type == 'duckdb') | as_bool }}"
