"""Makes each file of a folder a whole statement of its days, so that files compare as versions."""

import duckdb

from llm_ledger.ingest.queries import queried


def combine(lines: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """Join the pages and reports that share a day, and warn of a page that is missing."""
    lines = queried(lines, "paged_lines", "bills/paged_rows.sql")
    return queried(lines, "bill_lines", "bills/combine.sql")
