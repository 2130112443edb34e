models:
  - name: raw_llm__files
    description: >
      One row per file in the data folder, and one more per warning about it. For a file that is
      no input, passed_over says what it is. This is where logs and bills enter the lineage: the
      model reads them, and publishes their rows as the views raw_llm__calls, raw_llm__bills,
      raw_llm__costs and raw_llm__outcomes.
    config:
      # As llm_reads_files(), which YAML cannot call.
      enabled: >-
        {{ (target.type == 'duckdb' and (true if var('llm_data_dir', none) else not (
          var('llm_calls_relation', none) or var('llm_bills_relation', none)
          or var('llm_costs_relation', none) or var('llm_outcomes_relation', none)
        ))) | as_bool }}
      meta:
        data_dir: >-
          {%- if var('llm_data_dir', none) -%}{{ var('llm_data_dir') }}
          {%- elif project_name != 'llm_ledger' -%}data
          {%- else -%}sample/data{%- endif -%}
