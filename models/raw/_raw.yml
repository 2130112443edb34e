models:
  - name: raw_llm__files
    description: >
      One row per file in the data folder, and one more per warning about it. For a file that is
      no input, passed_over says what it is. This is where logs and bills enter the lineage: the
      model reads them, and publishes their rows as the views raw_llm__calls, raw_llm__bills,
      raw_llm__costs and raw_llm__outcomes. A log's `ts` becomes logged_at, in UTC if it has an offset,
      and its other fields keep the names in docs/call-log.md.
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
    columns:
      - {name: source_file, description: The file's path in the data folder.}
      - {name: folder, description: "Its top folder, which says how it is read. Null if it is in none."}
      - {name: size_bytes, description: "Its size in bytes. Null on a row for a warning, and for a file that is no input."}
      - {name: digest, description: The hash of its bytes. Null if it was not read.}
      - {name: row_count, description: "How many rows it gave. Null on a row for a warning, and for a file that is no input."}
      - {name: passed_over, description: "What the file is, if it is no input. Otherwise null."}
      - {name: issue_kind, description: "The kind of finding about the file, such as unread_file. Null if the row has none."}
      - {name: issue_detail, description: "What is wrong, and the way out. Null if the row has no finding."}
      - {name: issue_rows, description: How many rows the finding concerns. Null if the row has no finding.}
      - {name: calls_stored_as, description: "The name of its calls in the cache, which changes when they or their keys do. Null if it has no calls."}
      - {name: first_call_date, description: A day that none of its calls is before. Null if it has no calls, or one with no time.}
      - {name: data_dir, description: The full path of the data folder.}
