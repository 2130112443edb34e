"""What a reader is. Each subfolder of the data folder has one.

It sees one file at a time and nothing else (no var, no seed, no
other file), so what it returns can be cached by the file's content.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pyarrow as pa


class Unreadable(Exception):
    """A file cannot be read. The message gives the cause and the way out, not the file's name."""


@dataclass(frozen=True)
class Notice:
    """A warning about a file that was read, for `rpt_llm__data_issues`."""

    kind: str
    detail: str
    row_count: int = 1


@dataclass(frozen=True)
class InPlace:
    """A Parquet file that is queried where it lies: SQL for each of the shape's columns it has."""

    row_count: int
    columns: dict[str, str]
    # One scan casts every file to the types of its first, so only files that agree may share one.
    types: str
    # Of its earliest call, in days since 1970.
    first_day: int | None


@dataclass(frozen=True)
class Reader:
    """How the files of one folder become rows of one of `schema.SHAPES`."""

    shape: str
    # Yields batches with any of the shape's columns, and always the same further ones if `combine`
    # needs any.
    read: Callable[[Path], Iterable[pa.RecordBatch | Notice]]
    # For sources whose rows depend on other files, such as a span and its parent. It gets the
    # whole folder's rows with their `source_file`, and returns those to keep, `source_file`
    # included. Rows with a `notice_kind` and `notice_detail` are reported as warnings, and
    # stay in the ledger unless `notice_only` is true.
    combine: Callable[[duckdb.DuckDBPyRelation], duckdb.DuckDBPyRelation] | None = None
    # A column without which `combine` leaves a row as it is. Files that never fill it stay apart,
    # so that their days are kept from one build to the next.
    combines_by: str | None = None
    # For files that need no parsing. Where it returns None, `read` is used.
    in_place: Callable[[Path], InPlace | None] | None = None
    # What a file is, if the tool keeps it beside its logs. Gets its path within the folder.
    side_file: Callable[[str], str | None] = lambda name: None
