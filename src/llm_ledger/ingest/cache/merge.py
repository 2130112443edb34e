"""Several files' rows made into one Parquet file, which is cached by all of them."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import duckdb
import pyarrow as pa

from llm_ledger.ingest.cache.index import Cache, Entry, key_of
from llm_ledger.ingest.cache.store import FEW_ROWS, few_rows, joined, store_parquet
from llm_ledger.ingest.cache.views import Part, select_stored
from llm_ledger.ingest.reader import Notice

_FILES_AT_ONCE = 100
_BATCH_ROWS = 100_000


@contextmanager
def _workspace(cache: Cache) -> Iterator[duckdb.DuckDBPyConnection]:
    with (
        tempfile.TemporaryDirectory(dir=cache.folder) as spill,
        duckdb.connect(config={"memory_limit": "1GB", "temp_directory": spill}) as connection,
    ):
        connection.execute("set enable_progress_bar = false")
        yield connection


def _merged(way: str, parts: list[Part], cache: Cache, make: Callable[[str], Entry]) -> Part:
    key = key_of(way, *(part.entry.key for part in parts))
    if (entry := cache.get(key)) is None:
        cache.put(entry := make(key))
    sources = tuple(name for part in parts for name in part.sources)
    return Part(cache.folder / entry.file_name, entry, None, sources)


def combined(
    parts: list[Part],
    combine: Callable[[duckdb.DuckDBPyRelation], duckdb.DuckDBPyRelation],
    shape: pa.Schema,
    cache: Cache,
) -> Part:
    """A folder's rows after its reader's `combine`."""

    def make(key: str) -> Entry:
        with _workspace(cache) as connection:
            result = combine(connection.sql(select_stored(parts)))
            names = [name for name in ("source_file", *shape.names) if name in result.columns]
            result.to_table("combined")
            is_kept = "notice_only is not true" if "notice_only" in result.columns else "true"
            kept = connection.table("combined").filter(is_kept).select(", ".join(names))
            # A row's key is its place in the file, so it must not depend on how threads ran.
            in_order = connection.sql(f"from ({kept.sql_query()}) order by all")
            entry = store_parquet(in_order.to_arrow_reader(_BATCH_ROWS), shape, cache.folder, key)
            entry.row_counts = dict(kept.aggregate("source_file, count(*)").fetchall())
            if "notice_kind" in result.columns:
                for name, *notice in connection.sql("""
                    select source_file, notice_kind, notice_detail, count(*)
                    from combined where notice_kind is not null
                    group by all order by all
                """).fetchall():
                    entry.notices.setdefault(name, []).append(Notice(*notice))
        return entry

    return _merged("combine", parts, cache, make)


def packed(parts: list[Part], shape: pa.Schema, cache: Cache) -> list[Part]:
    """The same rows, with each week's small files in one, so that a new day changes no other."""
    large = []
    packs: dict[int | None, list[Part]] = defaultdict(list)
    for part in parts:
        if part.entry.row_count >= FEW_ROWS:
            large.append(part)
        else:
            day = part.entry.first_day
            packs[None if day is None else day // 7].append(part)
    return large + [_pack(small, shape, cache) for small in packs.values()]


def _pack(parts: list[Part], shape: pa.Schema, cache: Cache) -> Part:
    def named_rows(part: Part) -> pa.Table:
        rows = few_rows(part.path)
        return rows.append_column("source_file", pa.repeat(part.name, len(rows)))

    batches = (
        batch
        for start in range(0, len(parts), _FILES_AT_ONCE)
        for batch in joined([named_rows(part) for part in parts[start : start + _FILES_AT_ONCE]])
    )
    return _merged("pack", parts, cache, partial(store_parquet, batches, shape, cache.folder))
