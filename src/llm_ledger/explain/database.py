"""A built ledger, opened to read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace as Row

import duckdb

from llm_ledger.database import database_problem
from llm_ledger.ingest.sql import identifier

__all__ = ["CannotExplain", "Ledger", "Row", "open_ledger"]

_BUILD = "Build, and correct any error that stops the build."


class CannotExplain(Exception):
    """The message says what was not found, and the way out."""


class Ledger:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection

    def rows(self, query: str, **values: object) -> list[Row]:
        result = self._connection.execute(query, values)
        names = [column[0] for column in result.description]
        return [Row(**dict(zip(names, row, strict=True))) for row in result.fetchall()]


@contextmanager
def open_ledger(database: Path) -> Iterator[Ledger]:
    """Models go by their bare names, whatever schema a host project has put them in."""
    if not database.is_file():
        raise CannotExplain(
            f"there is no database {database}. Build on DuckDB first, or set LLM_LEDGER_DB."
        )
    try:
        with duckdb.connect(database, read_only=True) as connection:
            ledger = Ledger(connection)
            schemas = ledger.rows("""
                select distinct table_schema as name from information_schema.tables
                where regexp_matches(table_name, '_llm__') order by all
            """)
            path = ",".join(identifier(schema.name) for schema in schemas)
            connection.execute("set search_path = ?", [path])
            if not ledger.rows("from raw_llm__build join out_llm__build using (build_id)"):
                raise CannotExplain(f"the last build did not reach the books. {_BUILD}")
            yield ledger
    except duckdb.CatalogException as error:
        raise CannotExplain(f"{database} holds no whole ledger. {_BUILD}") from error
    except duckdb.Error as error:
        problem = database_problem(str(error)) or f"{database} or a log cannot be read: {error}"
        raise CannotExplain(problem) from error
