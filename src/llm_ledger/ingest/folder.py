"""One reading of the data folder."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

import duckdb
import pyarrow as pa

from llm_ledger.ingest.cache.index import Cache, Entry, cache_folder, key_of
from llm_ledger.ingest.cache.merge import combined, packed
from llm_ledger.ingest.cache.views import Part, select_all
from llm_ledger.ingest.formats.replies import Page
from llm_ledger.ingest.misplaced import Advisor
from llm_ledger.ingest.paging import missing_pages
from llm_ledger.ingest.parse import Job, parse, why_failed
from llm_ledger.ingest.reader import Notice
from llm_ledger.ingest.sql import identifier
from llm_ledger.ingest.walk import Source, cannot_open, reader_of, walk
from llm_ledger.schema import SHAPES

FILES = pa.schema(
    [
        ("source_file", pa.string()),
        ("folder", pa.string()),
        ("size_bytes", pa.int64()),
        ("digest", pa.string()),
        ("row_count", pa.int64()),
        ("passed_over", pa.string()),
        ("issue_kind", pa.string()),
        ("issue_detail", pa.string()),
        ("issue_rows", pa.int64()),
        # Changes when the file's calls or their keys do. No such call is before the date.
        ("calls_stored_as", pa.string()),
        ("first_call_date", pa.date32()),
    ]
)


@dataclass
class _File:
    """What has become of one file."""

    source: Source
    problem: str | None
    digest: str | None = None
    entry: Entry | None = None
    row_count: int = 0
    notices: list[Notice] = field(default_factory=list)

    def take(self, entry: Entry) -> None:
        self.row_count = entry.row_counts.get(self.source.name, 0)
        self.notices += entry.notices.get(self.source.name, [])


def load(
    session: duckdb.DuckDBPyConnection,
    data_dir: str | None,
    database: str,
    schema: str,
    prefix: str,
    is_empty_run: bool = False,
) -> pa.Table:
    """Replace the views `<prefix>calls`, `bills`, `costs` and `outcomes`, and list the files.

    A file has one row, which is its `unread_file` if it could not be read, and one more for each
    warning. Only the first has a size and a row count, and only if the file is an input.
    An empty run and a missing folder leave the cache as it is.
    """
    files: list[_File] = []
    parts: dict[str, list[Part]] = {}
    cache = None
    if data_dir is not None and not is_empty_run:
        folder = Path(data_dir).expanduser().absolute()
        if folder.is_dir():
            cache = Cache(cache_folder(session, database, f"{schema}.{prefix}"))
            files = [_File(source, source.problem) for source in walk(folder)]
            _read(files, cache)
            _name_right_folders(files)
            _warn_of_missing_pages(files)
            parts = _parts(files, cache)
        else:
            problem = f"there is no folder {folder}: set llm_data_dir to the data folder"
            files = [_File(Source(folder, data_dir), problem)]
    home = f"{identifier(database)}.{identifier(schema)}"
    session.execute(f"create schema if not exists {home}")
    views = {name: select_all(parts.get(name, []), shape) for name, shape in SHAPES.items()}
    for name, query in views.items():
        session.execute(f"create or replace view {home}.{identifier(prefix + name)} as {query}")
    if cache:
        cache.prune()
    return _listing(files, parts.get("calls", []))


def _read(files: list[_File], cache: Cache) -> None:
    readable = {
        file.source.name: file for file in files if not (file.problem or file.source.passed_over)
    }
    jobs = []
    for name, digest in cache.digests([file.source for file in readable.values()]).items():
        file = readable[name]
        if isinstance(digest, OSError):
            file.problem = cannot_open(digest)
            continue
        key = key_of(name, digest)
        file.digest, file.entry = digest, cache.get(key)
        if file.entry is None:
            jobs.append(Job(file.source, key))
    try:
        for job, result in parse(jobs, cache.folder):
            if isinstance(result, str):
                readable[job.source.name].problem = result
            else:
                readable[job.source.name].entry = result
                cache.put(result)
    except KeyboardInterrupt:
        cache.save()
        raise


def _name_right_folders(files: list[_File]) -> None:
    advisor = Advisor()
    for file in files:
        is_all_rejected = file.entry and file.entry.is_all_rejected
        # Only an ordinary file has a size.
        if file.source.size_bytes and (file.problem or is_all_rejected):
            problem = file.problem or "none of its rows can be read"
            if advice := advisor.advice(file.source, problem):
                file.problem, file.entry = advice, None


def _warn_of_missing_pages(files: list[_File]) -> None:
    by_name = {file.source.name: file for file in files}
    by_folder: dict[str | None, dict[str, list[Page]]] = defaultdict(dict)
    for file in files:
        if file.entry and file.entry.pages:
            by_folder[file.source.folder][file.source.name] = file.entry.pages
    for pages in by_folder.values():
        for name, notice in missing_pages(pages):
            by_name[name].notices.append(notice)


def _parts(files: list[_File], cache: Cache) -> dict[str, list[Part]]:
    """The Parquet files of each shape."""
    by_folder: dict[str | None, list[tuple[_File, Part]]] = defaultdict(list)
    for file in files:
        if entry := file.entry:
            file.take(entry)
            path = file.source.path if entry.in_place else cache.folder / entry.file_name
            if entry.row_count:
                name = file.source.name
                by_folder[file.source.folder].append((file, Part(path, entry, name, (name,))))
    by_shape: dict[str, list[Part]] = defaultdict(list)
    for folder, found in by_folder.items():
        reader = reader_of(folder)
        parts = packed([part for _, part in found], SHAPES[reader.shape], cache)
        if column := reader.combines_by:
            by_shape[reader.shape] += [p for p in parts if column not in p.entry.filled_columns]
            parts = [part for part in parts if column in part.entry.filled_columns]
            names = {name for part in parts for name in part.sources}
            found = [(file, part) for file, part in found if file.source.name in names]
        if reader.combine and parts:
            try:
                whole = combined(parts, reader.combine, SHAPES[reader.shape], cache)
            except duckdb.Error as error:
                for file, _ in found:
                    file.problem, file.row_count = why_failed(error), 0
                continue
            for file, _ in found:
                file.take(whole.entry)
            parts = [whole] if whole.entry.row_count else []
        by_shape[reader.shape] += parts
    # By time, so that a new day's file leaves the keys of earlier rows as they were.
    calls = sorted(by_shape["calls"], key=lambda part: (part.entry.first_day or 0, part.sources))
    by_shape["calls"] = [replace(part, number=number) for number, part in enumerate(calls)]
    return by_shape


def _listing(files: list[_File], calls: list[Part]) -> pa.Table:
    stored = {
        name: {
            "calls_stored_as": f"{part.number}:{part.entry.key}",
            "first_call_date": part.entry.first_day,
        }
        for part in calls
        for name in part.sources
    }
    rows: list[dict[str, object]] = []
    for file in files:
        source = file.source
        named: dict[str, object] = {
            "source_file": source.name,
            "folder": source.folder,
            "digest": file.digest,
        }
        if source.passed_over:
            rows.append(named | {"passed_over": source.passed_over})
            continue
        rows.append(
            named
            | {"size_bytes": source.size_bytes, "row_count": file.row_count}
            | stored.get(source.name, {})
            | (_issue(Notice("unread_file", file.problem)) if file.problem else {})
        )
        rows += [named | _issue(notice) for notice in file.notices]
    return pa.Table.from_pylist(rows, FILES)


def _issue(notice: Notice) -> dict[str, object]:
    return {
        "issue_kind": notice.kind,
        "issue_detail": notice.detail,
        "issue_rows": notice.row_count,
    }
