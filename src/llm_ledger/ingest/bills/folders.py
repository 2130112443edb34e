"""Makes each file of a folder a whole statement of its days, so that files compare as versions."""

from importlib.resources import files
from typing import cast

import duckdb


def combine(lines: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """Join the pages and reports that share a day, and warn of a page that is missing."""
    lines = query(lines, "paged_lines", _sql("paged_rows"))
    return query(lines, "bill_lines", _sql("combine"))


def _sql(name: str) -> str:
    return files("llm_ledger.ingest.bills").joinpath(f"{name}.sql").read_text("utf-8")


def query(rows: duckdb.DuckDBPyRelation, name: str, sql: str) -> duckdb.DuckDBPyRelation:
    """A select from rows that go by a name."""
    return cast(duckdb.DuckDBPyRelation, rows.query(name, sql))
