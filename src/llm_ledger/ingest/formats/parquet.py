"""Parquet files."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from llm_ledger.ingest.formats.blocks import (
    BLOCK_ROWS,
    MAX_COLUMNS,
    Block,
    NoHeader,
    Request,
    any_valid,
    check_header_size,
    header_names,
    wanted_positions,
)
from llm_ledger.ingest.formats.streams import open_seekable
from llm_ledger.ingest.reader import Unreadable

_MAX_FOOTER_BYTES = 64 * 2**20
DAMAGE = (pa.ArrowException, OSError, UnicodeDecodeError)


def parquet_blocks(path: Path, request: Request) -> Iterator[Block]:
    with open_seekable(path) as stream:
        try:
            file = open_parquet(stream, read_footer(stream))
            keys = file.schema_arrow.names
            names = header_names(keys)
            if not request.is_header(names):
                raise NoHeader([names])
            wanted = {name: keys[at] for name, at in wanted_positions(names, request).items()}
            row_number = 1
            for batch in sound_batches(file, list(wanted.values()), BLOCK_ROWS):
                columns = {name: _plain(batch[key]) for name, key in wanted.items()}
                block = Block(names, pa.arange(row_number, row_number + len(batch)), columns)
                yield block.filter(any_valid(columns.values()))
                row_number += len(batch)
        except DAMAGE:
            raise Unreadable("the Parquet file is damaged or cut short: write it again") from None


def read_footer(stream: IO[bytes]) -> pq.FileMetaData:
    """A file ends with its footer's size, so one that is too large need not be parsed."""
    stream.seek(-8, os.SEEK_END)
    size, mark = int.from_bytes(stream.read(4), "little"), stream.read(4)
    if mark == b"PAR1" and _MAX_FOOTER_BYTES < size < stream.tell():
        raise Unreadable(
            f"its footer is larger than {_MAX_FOOTER_BYTES // 2**20} MiB:"
            " write it with fewer columns or row groups"
        )
    footer = pq.read_metadata(stream)
    check_header_size([column.name for column in islice(footer.schema, MAX_COLUMNS + 1)])
    return footer


def open_parquet(
    source: Path | IO[bytes], footer: pq.FileMetaData, dictionaries: list[str] | None = None
) -> pq.ParquetFile:
    return pq.ParquetFile(
        source,
        metadata=footer,
        read_dictionary=dictionaries,
        # Nanoseconds since 1970 overflow in the far dates that Spark may write.
        coerce_int96_timestamp_unit="us",
        pre_buffer=False,
        buffer_size=2**20,
        page_checksum_verification=True,
    )


def sound_batches(
    file: pq.ParquetFile, keys: list[str], size: int, groups: list[int] | None = None
) -> Iterator[pa.RecordBatch]:
    """Raises one of `DAMAGE` for a wrong checksum, text that is not UTF-8, or lost rows."""
    groups = groups or list(range(file.num_row_groups))
    rows_left = sum(file.metadata.row_group(group).num_rows for group in groups)
    for batch in file.iter_batches(size, groups, keys, use_threads=False):
        batch.validate(full=True)
        rows_left -= len(batch)
        yield batch
    if rows_left:
        raise pa.ArrowInvalid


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
