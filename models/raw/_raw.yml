models:
  - name: raw_llm__files
    description: >
      One row per file in the data folder, and one more per warning about it. This is where logs
      and bills enter the lineage: the model reads them, and publishes their rows as the views
      raw_llm__calls, raw_llm__bills, raw_llm__costs and raw_llm__outcomes.
    config:
      meta:
        data_dir: >-
          {%- if var('llm_data_dir', none) -%}{{ var('llm_data_dir') }}
          {%- elif project_name != 'llm_ledger' -%}data
          {%- else -%}sample/data{%- endif -%}
