"""From the data folder to one view for each shape, parsing only the files that have changed."""

from llm_ledger.ingest.folder import load

__all__ = ["load"]
