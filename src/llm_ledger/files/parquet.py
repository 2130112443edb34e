"""Parquet files."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from llm_ledger.files.blocks import (
    BLOCK_ROWS,
    Block,
    NoHeader,
    Request,
    any_valid,
    header_names,
    wanted_positions,
)
from llm_ledger.files.streams import open_seekable
from llm_ledger.readers import Unreadable


def parquet_blocks(path: Path, request: Request) -> Iterator[Block]:
    with open_seekable(path) as stream:
        try:
            # Nanoseconds since 1970 overflow in the far dates that Spark may write.
            file = pq.ParquetFile(stream, coerce_int96_timestamp_unit="us", pre_buffer=False)
            keys = file.schema_arrow.names
            names = header_names(keys)
            if not request.is_header(names):
                raise NoHeader([names])
            wanted = {name: keys[at] for name, at in wanted_positions(names, request).items()}
            row_number = 1
            for batch in file.iter_batches(BLOCK_ROWS, columns=wanted.values(), use_threads=False):
                columns = {name: _plain(batch[key]) for name, key in wanted.items()}
                block = Block(names, pa.arange(row_number, row_number + len(batch)), columns)
                yield block.filter(any_valid(columns.values()))
                row_number += len(batch)
        except (pa.ArrowException, OSError):
            raise Unreadable("the Parquet file is damaged or cut short: write it again") from None


def is_text(type: pa.DataType) -> bool:
    return type in (pa.string(), pa.large_string(), pa.string_view())


def _plain(column: pa.Array) -> pa.Array:
    """One Arrow type for each kind of value."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if is_text(column.type) or pa.types.is_null(column.type):
        return column.cast(pa.string())
    if pa.types.is_timestamp(column.type):
        return column.cast(pa.timestamp("us", column.type.tz), safe=False)
    if column.type == pa.float32():
        # Through text, 0.1 stays 0.1 instead of becoming 0.10000000149.
        return column.cast(pa.string()).cast(pa.float64())
    return column
