"""Batches of rows, written as one Parquet file in the cache."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from llm_ledger.ingest.cache import Entry, parquet_path

_ROW_GROUP_ROWS = 100_000
_MOSTLY_DISTINCT = {"request_id", "operation_id"}


def store(batches: Iterable[pa.RecordBatch], shape: pa.Schema, folder: Path, key: str) -> Entry:
    """Every file gets all the shape's columns, so that one scan can read any set of them.

    The entry says which hold a value. The others take no room, and no query reads them.
    """
    entry = Entry(key)
    remaining = filter(len, batches)
    if (first := next(remaining, None)) is None:
        return entry
    schema = pa.schema(
        [*shape, *(field for field in first.schema if field.name not in shape.names)]
    )
    filled: set[str] = set()
    clocks: set[str | None] = set()
    unfinished = folder / f"{key}.tmp"
    try:
        with _writer(unfinished, schema) as writer:
            for table in _row_groups(chain([first], remaining), schema):
                filled.update(
                    name
                    for name, column in zip(schema.names, table.columns, strict=True)
                    if column.null_count < len(table)
                )
                if "clock" in schema.names:
                    clocks.update(pc.unique(table["clock"]).to_pylist())
                writer.write_table(table)
        entry.size_bytes = unfinished.replace(parquet_path(folder, key)).stat().st_size
    finally:
        unfinished.unlink(missing_ok=True)
    entry.filled_columns = sorted(filled)
    entry.only_clock = clocks.pop() if len(clocks) == 1 else None
    return entry


def _writer(path: Path, schema: pa.Schema) -> pq.ParquetWriter:
    """Set for speed: a build writes a file once and scans it several times."""
    texts = {field.name for field in schema if field.type == pa.string()}
    return pq.ParquetWriter(
        path,
        schema,
        compression="none",
        use_dictionary=sorted(texts - _MOSTLY_DISTINCT),
        column_encoding={"source_row": "DELTA_BINARY_PACKED"},
        write_statistics=["problem", *(name for name in schema.names if name not in texts)],
        store_schema=False,
    )


def _row_groups(batches: Iterable[pa.RecordBatch], schema: pa.Schema) -> Iterator[pa.Table]:
    held: list[pa.RecordBatch] = []
    held_rows = 0
    for batch in batches:
        given = dict(zip(batch.schema.names, batch.columns, strict=True))
        nulls = {type: pa.nulls(len(batch), type) for type in set(schema.types)}
        columns = [given.get(field.name, nulls[field.type]) for field in schema]
        held.append(pa.RecordBatch.from_arrays(columns, schema=schema))
        held_rows += len(batch)
        if held_rows >= _ROW_GROUP_ROWS:
            yield pa.Table.from_batches(held)
            held, held_rows = [], 0
    if held:
        yield pa.Table.from_batches(held)
