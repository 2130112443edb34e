"""Providers' usage objects, as the ledger's counts and terms."""
