"""Pages from the marts that Spark has exported."""

from pathlib import Path

import duckdb

from llm_ledger.ingest.sql import file_literal
from llm_ledger.pages.books import RELATIONS
from llm_ledger.pages.journal import Accounts
from llm_ledger.pages.notice import mark_pages_old
from llm_ledger.pages.reports import write_reports
from llm_ledger.scaffold.project import ProjectError


def write_pages(marts: Path, output: Path, language: str, accounts: Accounts) -> list[str]:
    """Write what a build on DuckDB writes under reports/. After an error, that is only a notice."""
    with duckdb.connect() as connection:
        for name in RELATIONS:
            # Spark writes this file last.
            if not (marts / name / "_SUCCESS").exists():
                raise ProjectError(
                    f"{marts / name} is missing or unfinished. Run the export_marts operation."
                )
            files = ", ".join(map(file_literal, sorted((marts / name).glob("*.parquet"))))
            connection.execute(
                f"create view {name} as from read_parquet([{files}], hive_partitioning = false)"
            )
        mark_pages_old(connection, output, language)
        return write_reports(connection, output, language, accounts)
