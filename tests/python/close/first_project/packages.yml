packages:
  # A link to the dbt project inside the installed Python package, so pip upgrades both.
  # Every llm-ledger command renews it, as a fresh clone of this project needs.
  - local: .llm_ledger
