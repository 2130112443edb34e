"""The closed months: checked against their checksums, and published to the models."""

from llm_ledger.close.publish import CLOSES, load

__all__ = ["CLOSES", "load"]
