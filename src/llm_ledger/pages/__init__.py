"""The files for people and BI tools. Figures are read from the marts and only formatted here."""

from collections.abc import Mapping

import pyarrow
from duckdb import DuckDBPyConnection, DuckDBPyRelation


def offer(connection: DuckDBPyConnection, relations: Mapping[str, DuckDBPyRelation]) -> None:
    """Give relations their bare names on this connection, whatever schema they are in."""
    for name, relation in relations.items():
        connection.register(name, relation)


def listing(paths: list[str]) -> pyarrow.Table:
    """The files that a dbt model wrote, as its table."""
    return pyarrow.table({"path": pyarrow.array(paths, pyarrow.string())})
