models:
  - name: raw_llm__build
    description: >
      One row: how the last build began. A close compares it with the vars and seeds that it is given.
  - name: raw_llm__closes
    description: >
      One row per close in closed/, or one for the first file there that is damaged. This is where
      closed months enter the lineage on DuckDB: the model checks them, and publishes them as the views
      raw_llm__closed_months, _journal, _parts, _calls, _costs and _bills, which are empty if there is none.
    config:
      enabled: "{{ (target.type == 'duckdb') | as_bool }}"
  - name: raw_llm__closed_tables
    description: >
      One row per sealed close, and one per table that has lost or gained rows since. This is where
      closed months enter the lineage on a warehouse: the model creates the tables llm_closed_* if they
      are not there, and checks them against their seals.
    config:
      enabled: "{{ (target.type != 'duckdb') | as_bool }}"
