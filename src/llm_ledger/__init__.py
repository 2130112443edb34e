"""The Python edges of the llm_ledger dbt project: reading, forecasting and rendering."""
