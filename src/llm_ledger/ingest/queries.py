"""The SQL files that work on the rows of a whole folder."""

from importlib.resources import files
from typing import cast

import duckdb

from llm_ledger.ingest.sql import literal


def queried(
    rows: duckdb.DuckDBPyRelation, name: str, path: str, **texts: str
) -> duckdb.DuckDBPyRelation:
    """`name` is what the SQL calls the rows. Each of `texts` fills its `{place}` there."""
    sql = files("llm_ledger.ingest").joinpath(path).read_text("utf-8")
    literals = {place: literal(text) for place, text in texts.items()}
    return cast(duckdb.DuckDBPyRelation, rows.query(name, sql.format(**literals)))
