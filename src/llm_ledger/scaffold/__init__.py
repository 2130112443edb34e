"""Projects that install the ledger as a dbt package."""
