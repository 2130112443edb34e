"""Several files' rows made into one Parquet file, which is cached by all of them."""

import tempfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import duckdb
import pyarrow as pa

from llm_ledger.ingest.cache import Cache, Entry, key_of, parquet_path
from llm_ledger.ingest.store import store
from llm_ledger.ingest.views import Part, scan, select_all, source_file
from llm_ledger.readers import Notice

# Opening a file costs a scan as much as reading thousands of rows.
_SMALL_ROWS = 5_000
LEAST_TO_PACK = 200
# A new small file then has a sixteenth of the others packed again.
_PACKS = 16
_BATCH_ROWS = 100_000


@contextmanager
def _workspace(cache: Cache) -> Iterator[duckdb.DuckDBPyConnection]:
    with (
        tempfile.TemporaryDirectory(dir=cache.folder) as spill,
        duckdb.connect(config={"memory_limit": "1GB", "temp_directory": spill}) as connection,
    ):
        connection.execute("set enable_progress_bar = false")
        yield connection


def _merged(parts: list[Part], cache: Cache, make: Callable[[str], Entry]) -> Part:
    key = key_of(*(part.entry.key for part in parts))
    if (entry := cache.get(key)) is None:
        cache.put(entry := make(key))
    return Part(parquet_path(cache.folder, key), entry, None)


def combined(
    parts: list[Part],
    combine: Callable[[duckdb.DuckDBPyRelation], duckdb.DuckDBPyRelation],
    shape: pa.Schema,
    cache: Cache,
) -> Part:
    """A folder's rows after its reader's `combine`."""

    def make(key: str) -> Entry:
        with _workspace(cache) as connection:
            rows = connection.sql(
                f"select {source_file(parts)} as source_file, * from {scan(parts)}"
            )
            result = combine(rows)
            names = [name for name in ("source_file", *shape.names) if name in result.columns]
            result.to_table("combined")
            is_kept = "notice_only is not true" if "notice_only" in result.columns else "true"
            kept = connection.table("combined").filter(is_kept).select(", ".join(names))
            entry = store(kept.to_arrow_reader(_BATCH_ROWS), shape, cache.folder, key)
            entry.row_counts = dict(kept.aggregate("source_file, count(*)").fetchall())
            if "notice_kind" in result.columns:
                for name, *notice in connection.sql("""
                    select source_file, notice_kind, notice_detail, count(*)
                    from combined where notice_kind is not null
                    group by all order by all
                """).fetchall():
                    entry.notices.setdefault(name, []).append(Notice(*notice))
        return entry

    return _merged(parts, cache, make)


def packed(parts: list[Part], shape: pa.Schema, cache: Cache) -> list[Part]:
    """The same rows in fewer files, if many of the files are small."""
    large = []
    packs: dict[int, list[Part]] = defaultdict(list)
    for part in parts:
        if part.name is not None and part.entry.row_count < _SMALL_ROWS:
            packs[zlib.crc32(part.name.encode()) % _PACKS].append(part)
        else:
            large.append(part)
    if len(parts) - len(large) < LEAST_TO_PACK:
        return parts
    return large + [_pack(packs[number], shape, cache) for number in sorted(packs)]


def _pack(parts: list[Part], shape: pa.Schema, cache: Cache) -> Part:
    def make(key: str) -> Entry:
        with _workspace(cache) as connection:
            rows = connection.sql(select_all(parts, shape, with_key=False))
            return store(rows.to_arrow_reader(_BATCH_ROWS), shape, cache.folder, key)

    return _merged(parts, cache, make)
