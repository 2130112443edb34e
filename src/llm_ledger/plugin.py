"""The dbt-duckdb plugin that profiles.yml names. It runs just before dbt opens the database."""

import atexit
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin

from llm_ledger.database import database_problem


class Plugin(BasePlugin):
    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        _make_journal_folders(Path(creds.path).resolve())
        try:
            duckdb.connect(creds.path, config=config).close()
        except duckdb.Error as error:
            # The adapter reports this type with no traceback.
            raise RuntimeError(database_problem(str(error)) or error) from None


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
