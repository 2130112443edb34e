models:
  - name: raw_llm__build
    description: >
      One row: how the last build began. A close compares it with the vars and seeds that it is given.
    columns:
      - {name: build_id, description: dbt's id of the run.}
      - {name: started_at, description: "When the run began, in UTC."}
      - {name: is_whole, description: "Whether the run selected every model and seed, without --empty."}
      - {name: vars, description: "The ledger's vars that were set, as JSON."}
      - {name: seed_checksums, description: "The checksum of each seed in force, as JSON."}
      - {name: closed_dir, description: The folder of the closed months.}
      - {name: screened_tags, description: "The SQL that cuts keys and drops prompts from archived tags as they are read, as JSON."}
      - {name: is_sample, description: Whether the run read the made-up sample.}
  - name: raw_llm__closes
    description: >
      One row per close in closed/, or one for the first file there that is damaged. This is where
      closed months enter the lineage on DuckDB: the model checks them, and publishes them as the views
      raw_llm__closed_months, _journal, _parts, _calls, _costs and _bills, which are empty if there is none.
    config:
      enabled: "{{ (target.type == 'duckdb') | as_bool }}"
    columns: &closes
      - {name: closed_in, description: "{{ doc('llm_closed_in') }}"}
      - {name: seal, description: "{{ doc('llm_closed_seal') }}"}
      - {name: source_file, description: The file or table that is damaged. Null on the row of a sound close.}
      - {name: problem, description: "What is wrong with it, which fails the build. Null on the row of a sound close."}
  - name: raw_llm__closed_tables
    description: >
      One row per sealed close, and one per table that has lost or gained rows since. This is where
      closed months enter the lineage on a warehouse: the model creates the tables llm_closed_* if they
      are not there, and checks them against their seals.
    config:
      enabled: "{{ (target.type != 'duckdb') | as_bool }}"
    columns: *closes
