"""dbt, run so that a person sees its progress, what the ledger says, and each error once."""

from llm_ledger.console.runner import run_dbt

__all__ = ["run_dbt"]
