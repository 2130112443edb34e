# Spark runs no Python models.
models:
  - name: out_llm__notice
    description: >
      One row per file written ahead of the gate: the Parquet copy of the issues, and the index,
      which says that the pages are old until out_llm__reports has replaced them.
    config: &writes_files
      enabled: &on_duckdb "{{ (target.type == 'duckdb') | as_bool }}"
      meta:
        output_dir: "{{ var('llm_output_dir', none) or 'output' }}"
        language: "{{ var('llm_report_language', none) or 'en' }}"
        expense: "{{ var('llm_expense_account', none) or 'LLM expense' }}"
        clearing: "{{ var('llm_clearing_account', none) or 'LLM clearing' }}"
    columns: &path
      - {name: path, description: The file's path under llm_output_dir.}
  - name: out_llm__parquet
    description: One row per Parquet copy of a mart. Every mart has one but the calls.
    config: *writes_files
    columns: *path
  - name: out_llm__reports
    description: One row per page, workbook, statement and journal.
    config: *writes_files
    columns: *path

exposures:
  - name: llm_monthly_page
    label: Monthly page
    description: reports/monthly-YYYY-MM.html. The saving, payback and risk, on one sheet.
    type: dashboard
    owner: {name: Management}
    depends_on: &reports ["ref('out_llm__reports')"]
    config: &shown {enabled: *on_duckdb}
  - name: llm_monthly_workbook
    label: Monthly workbook
    description: reports/monthly-YYYY-MM.xlsx. The month's figures and their evidence, to sign.
    type: analysis
    owner: {name: Finance}
    depends_on: *reports
    config: *shown
  - name: llm_weekly_page
    label: Weekly page
    description: reports/weekly-YYYY-MM-DD.html. What moved, and why.
    type: dashboard
    owner: {name: Feature owners}
    depends_on: *reports
    config: *shown
  - name: llm_index
    label: Index
    description: reports/index.html. Every period's files, and whether they are current.
    type: dashboard
    owner: {name: Finance}
    depends_on: ["ref('out_llm__reports')", "ref('out_llm__notice')"]
    config: *shown
  - name: llm_allocation_rules_page
    label: Allocation rules
    description: reports/rules.html. How cost reaches a team.
    type: dashboard
    owner: {name: Finance}
    depends_on: *reports
    config: *shown
  - name: llm_team_statements
    label: Team statements
    description: reports/statements/, listed by reports/chargeback-YYYY-MM.html.
    type: dashboard
    owner: {name: Team leads}
    depends_on: *reports
    config: *shown
  - name: llm_accounting_journal
    label: Accounting journal
    description: reports/journal-YYYY-MM.csv. Debits and credits, to import.
    type: application
    owner: {name: Finance}
    depends_on: *reports
    config: *shown
  - name: llm_bi_files
    label: BI files
    description: marts/*.parquet, which BI tools read without locking the database.
    type: application
    owner: {name: Analysts}
    depends_on: ["ref('out_llm__parquet')"]
    config: *shown
