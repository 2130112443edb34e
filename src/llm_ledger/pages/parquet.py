"""Parquet copies of the marts, so that no reader has to open and lock the database."""

from collections.abc import Iterable
from pathlib import Path

from duckdb import DuckDBPyConnection

from llm_ledger.pages.folder import replacing


def copy_marts(connection: DuckDBPyConnection, names: Iterable[str], output: Path) -> list[str]:
    """Copy each named relation, sorted so that equal rows give equal bytes."""
    written = []
    for name in names:
        written.append(f"marts/{name}.parquet")
        with replacing(output / written[-1]) as draft:
            target = str(draft.absolute()).replace("'", "''")
            connection.execute(f"copy (from {name} order by all) to '{target}' (format parquet)")
    return written
