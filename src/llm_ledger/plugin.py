"""The dbt-duckdb plugin that profiles.yml names.

It says why a database cannot be opened, lets a close reach Python, and speeds dbt up.
"""

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin

from llm_ledger.database import database_problem

# As in macros/engines/duckdb_archive.sql.
_REQUEST = "request_to_llm_ledger"


def collect_garbage_rarely() -> None:
    """dbt keeps millions of objects alive, and looking through them takes a tenth of a build."""
    gc.set_threshold(200_000)


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        collect_garbage_rarely()

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        _make_journal_folders(Path(creds.path).resolve())
        try:
            duckdb.connect(creds.path, config=config).close()
        except duckdb.Error as error:
            # The adapter reports this type with no traceback.
            raise RuntimeError(database_problem(str(error)) or error) from None

    def modify_cursor(self, cursor: Any) -> Any:
        return _AnsweringCursor(cursor)


class _AnsweringCursor:
    """A query whose one column is a request gets Python's answer in its place."""

    def __init__(self, cursor: Any) -> None:
        self._cursor = cursor

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cursor, name)

    def execute(self, query: Any, *parameters: Any, **named: Any) -> Any:
        result = self._cursor.execute(query, *parameters, **named)
        if f"' as {_REQUEST}" not in str(query) or result.description[0][0] != _REQUEST:
            return result
        from llm_ledger.close.answers import answer  # no build needs it

        reply = answer(self._cursor, result.fetchall()[0][0])
        return self._cursor.execute("select ? as reply", [reply])


class _AnsweringConnection(_AnsweringCursor):
    def cursor(self) -> _AnsweringCursor:
        return _AnsweringCursor(self._cursor.cursor())


@contextmanager
def answering_any_profile() -> Iterator[None]:
    """Answer requests on the connections that dbt opens meanwhile, with or without the plugin."""
    connect = duckdb.connect
    vars(duckdb)["connect"] = lambda *path, **how: _AnsweringConnection(connect(*path, **how))
    try:
        yield
    finally:
        vars(duckdb)["connect"] = connect


def _make_journal_folders(database: Path) -> None:
    """DuckDB takes a ? to start a URL's query, and so journals `a?b/x.duckdb` in `a.wal?b/`."""
    before, mark, after = str(database.parent).partition("?")
    if mark and database.parent.is_dir():
        for suffix in (".wal", ".wal.checkpoint", ".wal.recovery"):
            folder = Path(f"{before}{suffix}?{after}")
            folder.mkdir(parents=True, exist_ok=True)
            atexit.register(_remove_if_empty, folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        os.removedirs(folder)
