"""Batches of rows, written as one file in the cache."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from llm_ledger.ingest.cache.index import Entry

# Opening a Parquet file costs a scan as much as reading thousands of rows. Fewer than this are
# kept as Arrow, which is quick to write, and are packed with others for the views.
FEW_ROWS = 5_000
_ROW_GROUP_ROWS = 100_000
_MICROS_A_DAY = 86_400 * 10**6
_MOSTLY_DISTINCT = {"request_id", "operation_id"}


@contextmanager
def _finished(entry: Entry, path: Path) -> Iterator[Path]:
    """Gives a path to write to. The file takes its real name only once it is whole."""
    unfinished = path.with_suffix(".tmp")
    try:
        yield unfinished
        entry.file_name, entry.size_bytes = path.name, unfinished.replace(path).stat().st_size
    finally:
        unfinished.unlink(missing_ok=True)


def store(batches: Iterable[pa.RecordBatch], shape: pa.Schema, folder: Path, key: str) -> Entry:
    """The rows of one source file."""
    remaining = filter(len, batches)
    held = []
    for batch in remaining:
        held.append(pa.table(batch))
        if sum(map(len, held)) >= FEW_ROWS:
            return store_parquet(chain(joined(held), remaining), shape, folder, key)
    entry = Entry(key)
    if held:
        (batch,) = joined(held)
        entry.first_day = _first_day(batch)
        with (
            _finished(entry, folder / f"{key}.arrow") as path,
            pa.OSFile(str(path), "wb") as file,
            pa.ipc.new_stream(file, batch.schema) as writer,
        ):
            writer.write_batch(batch)
    return entry


def few_rows(path: Path) -> pa.Table:
    return pa.ipc.open_stream(path.read_bytes()).read_all()


def joined(tables: list[pa.Table]) -> list[pa.RecordBatch]:
    """As few batches as hold the rows, with every column that any table has."""
    return list(pa.concat_tables(tables, promote_options="default").combine_chunks().to_batches())


def store_parquet(
    batches: Iterable[pa.RecordBatch], shape: pa.Schema, folder: Path, key: str
) -> Entry:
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
    first_days = []
    with _finished(entry, folder / f"{key}.parquet") as path, _writer(path, schema) as writer:
        for table in _row_groups(chain([first], remaining), schema):
            filled.update(
                name
                for name, column in zip(schema.names, table.columns, strict=True)
                if column.null_count < len(table)
            )
            if "clock" in schema.names:
                clocks.update(pc.unique(table["clock"]).to_pylist())
            first_days.append(_first_day(table))
            writer.write_table(table)
    entry.filled_columns = sorted(filled)
    entry.only_clock = clocks.pop() if len(clocks) == 1 else None
    entry.first_day = pc.min(pa.array(first_days, pa.int64()), skip_nulls=False).as_py()
    return entry


def _first_day(rows: pa.Table | pa.RecordBatch) -> int | None:
    if "logged_at" not in rows.schema.names:
        return None
    micros = pc.min(rows["logged_at"].cast(pa.int64()), skip_nulls=False).as_py()
    return None if micros is None else int(micros // _MICROS_A_DAY)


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
