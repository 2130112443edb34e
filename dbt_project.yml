name: llm_ledger
version: "0.1.0"
profile: llm_ledger
require-dbt-version: [">=1.11.0", "<1.12.0"]

model-paths: [models]
seed-paths: [seeds]
test-paths: [tests/dbt]
clean-targets: [target]

flags:
  send_anonymous_usage_stats: false
  # Logging each query slows a small build. `--log-level-file debug` turns it back on.
  log_level_file: info

# docs/configuration.md says more about each.
vars:
  # The folder of logs and bills. Unset: the made-up sample here, `data` in a host project.
  llm_data_dir:
  # Warehouse tables that stand in for the folders calls/, bills/, costs/ and outcomes/: a name, a
  # ref() or a source(). With one of them set and no llm_data_dir, no folder is read.
  llm_calls_relation:
  llm_bills_relation:
  llm_costs_relation:
  llm_outcomes_relation:
  # Where the pages, the workbooks and the Parquet copies of the marts go.
  llm_output_dir: output
  # The currency of every amount in the marts.
  llm_currency: USD
  # The zone of the reports' days, weeks and months.
  llm_timezone: UTC
  # The zone of logged times that have no offset. Unset: llm_timezone, with the hour in doubt.
  llm_log_timezone:
  # Calls, costs and bills before this day are left out.
  llm_start_date:
  # A variance within this share of the bill, or within this amount, is fine.
  llm_reconciliation_tolerance: 0.05
  llm_reconciliation_floor: 0.10
  # More rejected rows than this in one file fail the build.
  llm_max_rejected_rows: 0
  # The first day of the first month that is charged. Earlier months are showback.
  llm_chargeback_from:
  # The language of the pages: en or zh.
  llm_report_language: en
  # The journal CSV debits the first account, by team, and credits the second.
  llm_expense_account: LLM expense
  llm_clearing_account: LLM clearing
  # An alert's extra cost must reach this amount, and this share of the whole ledger's usual day.
  llm_alert_min_cost: 1
  llm_alert_min_share: 0.001
  # An abnormal user spends this many times their usual week. At most so many are listed a week.
  llm_consumer_factor: 3
  llm_consumers_per_week: 50
  # Caching and trimming are offered for prompts that average this many tokens or more.
  llm_long_prompt_tokens: 2000
  # What the savings assume: the shares of prompt tokens read from a cache, written to it and cut.
  llm_cache_target_hit_rate: 0.7
  llm_cache_write_share: 0.1
  llm_trim_share: 0.2
  # And the shares of calls that can wait for the batch tier, and for off-peak hours.
  llm_batch_share: 1
  llm_off_peak_share: 1
  # The billing account that fct_llm__focus names.
  llm_billing_account: llm-ledger

models:
  llm_ledger:
    +materialized: table
    # Postgres takes longer to compile these models' expressions than to run them. It also expects
    # one row from a join on several columns, and would then join the rest row by row.
    +sql_header: "{{ 'set local jit = off; set local enable_nestloop = off;' if target.type == 'postgres' else '' }}"
    +post-hook: "{{ llm_postgres_after_model() }}"
    # models/docs/overview.md says what the colours mean.
    raw:
      +docs: {node_color: "#5f3a1a"}
      books:
        raw_llm__build: &table
          +materialized: "{{ 'working_table' if target.type == 'duckdb' else 'table' }}"
    staging:
      <<: *table
      +docs: {node_color: "#6b7785"}
      archive: &view
        +materialized: "{{ 'working_view' if target.type == 'duckdb' else 'view' }}"
      stg_llm__calls: *view
    intermediate:
      <<: *table
      +docs: {node_color: "#3b82f6"}
      archive:
        int_llm__logged_calls: *view
        int_llm__logged_bills: *view
        int_llm__logged_costs: *view
      calls:
        # DuckDB checks the calls as it reads their files. A warehouse does so once, and stores them.
        int_llm__checked_calls:
          +materialized: "{{ 'working_view' if target.type == 'duckdb' else 'incremental' }}"
        int_llm__distinct_calls: *view
        int_llm__calls: *view
        int_llm__metered_calls: *view
        int_llm__priced_calls: *view
      checks:
        +docs: {node_color: "#c53030"}
    marts:
      <<: *table
      +docs: {node_color: "#d97706"}
    outputs:
      +docs: {node_color: "#111111"}
      close:
        <<: *view
        out_llm__build: *table
        out_llm__closing_months: *table

seeds:
  llm_ledger:
    +docs: {node_color: "#2f855a"}
    # Without it, a seed whose columns were reordered loads its values into the wrong ones.
    +full_refresh: true

on-run-start:
  - "{{ llm_ledger.llm_check_engine() }}{{ llm_ledger.llm_check_hosts_seeds() }}"

on-run-end:
  - "{{ llm_ledger.llm_cut_keys_of_run(results) }}{{ llm_ledger.llm_report_run(results) }}"
