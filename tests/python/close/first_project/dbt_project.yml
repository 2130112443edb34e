# Put logs and bills in data/, and your prices, owners and budgets in seeds/. Then run
# `llm-ledger build`, or `dbt build`. Models of your own go in models/, and can ref the marts.
name: books
profile: llm_ledger

flags:
  send_anonymous_usage_stats: false
  # Logging each query slows a small build. `--log-level-file debug` turns it back on.
  log_level_file: info

vars:
  # The folder of logs and bills.
  llm_data_dir: data
  # Where the pages, the workbooks and the Parquet copies of the marts go.
  llm_output_dir: output
  # The currency of every amount, and the zone of the reports' days, weeks and months.
  # Choose them before you close a month: they cannot change afterwards.
  llm_currency: USD
  llm_timezone: UTC
  # The language of the pages: en or zh.
  llm_report_language: en

  # The zone of logged times that have no offset.
  # llm_log_timezone: Asia/Shanghai

  # Calls, costs and bills before this day are left out.
  # llm_start_date: "2026-01-01"

  # A variance within this share of the bill, or within this amount, is fine.
  # llm_reconciliation_tolerance: 0.05
  # llm_reconciliation_floor: 0.10

  # More rejected rows than this in one file fail the build.
  # llm_max_rejected_rows: 0

  # The first day of the first month that is charged. Earlier months are showback.
  # llm_chargeback_from: "2026-09-01"

  # A table that stands in for data/calls/. There is one each for bills, costs and outcomes too.
  # llm_calls_relation: raw.llm_calls
