"""The columns of the generic call log that the ledger does not name."""
