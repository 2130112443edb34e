"""Rows that were made one by one, as Arrow batches."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from llm_ledger.ingest.reader import Notice

BATCH_ROWS = 20_000


def to_batches(
    rows: Iterable[dict[str, Any] | Notice], schema: pa.Schema
) -> Iterator[pa.RecordBatch | Notice]:
    """A key that a row lacks is null, one that the schema lacks is dropped. Notices pass."""
    held: list[dict[str, Any]] = []
    for row in rows:
        if isinstance(row, Notice):
            yield row
            continue
        held.append(row)
        if len(held) == BATCH_ROWS:
            yield _batch(held, schema)
            held = []
    if held:
        yield _batch(held, schema)


def _batch(rows: list[dict[str, Any]], schema: pa.Schema) -> pa.RecordBatch:
    return pa.RecordBatch.from_struct_array(pa.array(rows, pa.struct(schema)))
