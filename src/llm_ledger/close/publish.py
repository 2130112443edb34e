"""The archive as views in the database."""

from pathlib import Path

import duckdb
import pyarrow as pa

from llm_ledger.close.archive import SEAL, Close, Damaged, read_closes, reopened_seals
from llm_ledger.close.checksums import Checksums
from llm_ledger.ingest.sql import file_literal, identifier

CLOSES = pa.schema(
    [(name, pa.string()) for name in ("closed_in", "seal", "source_file", "problem")]
)
# For each shape and tag, the SQL that reads the tag with no secret in it.
ScreenedTags = dict[str, dict[str, str]]
# Above the keys of the rows that are read today.
FIRST_ROW_KEY = 2**62
_ROW_KEY = f"{FIRST_ROW_KEY} + cast(file_index as bigint) * {2**36} + file_row_number"


def archive_name(database: str, schema: str, name: str = "") -> str:
    return f"{identifier(database)}.{identifier(schema)}.raw_llm__closed_{name}"


def load(
    session: duckdb.DuckDBPyConnection,
    closed_dir: str,
    is_sample: bool,
    database: str,
    schema: str,
    screened_tags: ScreenedTags,
) -> pa.Table:
    """Replace the views `raw_llm__closed_*`, and list the closes, or else what is damaged."""
    prefix = archive_name(database, schema)
    folder = Path(closed_dir).expanduser().absolute()
    seals, known = f"{prefix}seals", f"{prefix}checksums"
    session.execute(
        f"create table if not exists {seals}"
        " (closed_in text, seal text, folder text, is_sample bool);"
        f"create table if not exists {known} (state text, checksum text)"
    )
    checksums = Checksums(dict(session.execute(f"from {known}").fetchall()))
    try:
        closes = read_closes(folder, checksums)
        if not is_sample:
            _check_none_lost(session, seals, closes, folder)
    except Damaged as damage:
        problem = {"source_file": f"closed/{damage.name}", "problem": damage.detail}
        return pa.Table.from_pylist([problem], CLOSES)
    if closes:
        _publish(session, prefix, closes, screened_tags)
    session.execute(f"delete from {seals} where is_sample" + ("" if is_sample else " is false"))
    _insert(session, seals, [(close.name, close.seal, str(folder), is_sample) for close in closes])
    session.execute(f"delete from {known}")
    _insert(session, known, list(checksums.found.items()))
    return pa.Table.from_pylist([{"closed_in": c.name, "seal": c.seal} for c in closes], CLOSES)


def _check_none_lost(
    session: duckdb.DuckDBPyConnection, seals: str, closes: list[Close], folder: Path
) -> None:
    """A folder with no closed/ looks like open books. Only the database can know better."""
    seen = session.execute(f"from {seals} where not is_sample order by closed_in").fetchall()
    for name, seal, seen_in, _ in seen:
        if seal not in {close.seal for close in closes} and seal not in reopened_seals(folder):
            raise Damaged(
                f"{name}/{SEAL}",
                f"This database saw {name} closed in {seen_in}, and {folder} does not hold that"
                " close. Correct llm_data_dir, or restore the folder. For other books, set"
                " LLM_LEDGER_DB to another file, or delete this one.",
            )


def _publish(
    session: duckdb.DuckDBPyConnection,
    prefix: str,
    closes: list[Close],
    screened_tags: ScreenedTags,
) -> None:
    views = {
        "months": f"from {_scan(closes, 'months.parquet')}",
        "journal": f"from {_scan(closes, 'journal.parquet')}",
        # Each close lists all the parts in force, those that earlier closes store included.
        "parts": f"from {_scan(closes[-1:], 'parts.parquet')}",
    }
    for shape in ("calls", "costs", "bills"):
        tags = ", ".join(screened_tags.get(shape, {}).values())
        columns = f"* replace ({tags})" if tags else "*"
        views[shape] = f"select {columns}, {_ROW_KEY} as row_key from {_scan(closes, f'{shape}/')}"
    for name, query in views.items():
        session.execute(f"create or replace view {prefix}{name} as {query}")


def _scan(closes: list[Close], start: str) -> str:
    paths = (path for c in closes for name, path in c.files.items() if name.startswith(start))
    listed = ", ".join(map(file_literal, paths))
    return f"read_parquet([{listed}], union_by_name = true, hive_partitioning = false)"


def _insert(session: duckdb.DuckDBPyConnection, table: str, rows: list[tuple[object, ...]]) -> None:
    if rows:
        columns = [list(column) for column in zip(*rows, strict=True)]
        values = ", ".join("unnest(?)" for _ in columns)
        session.execute(f"insert into {table} select {values}", columns)
