"""JSON records as a table.

Records are decoded one by one, as for every other reader, which can say which one is at fault.
That is several times too slow for a log of millions, so DuckDB cuts a large file into columns for
as long as it is well formed. `json_blocks` gives the same rows either way.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

import duckdb
import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from llm_ledger.ingest.formats.blocks import (
    BLOCK_ROWS,
    HEADER_TOO_LARGE,
    MAX_COLUMNS,
    MAX_HEADER_BYTES,
    Block,
    Column,
    Request,
    Row,
    any_valid,
    as_column,
    check_header_size,
    header_names,
    is_empty_cell,
    may_hold,
    rows_to_blocks,
)
from llm_ledger.ingest.formats.envelopes import unwrapped
from llm_ledger.ingest.formats.records import (
    STRING,
    RowProblem,
    is_json_lines,
    json_records,
    mended,
)
from llm_ledger.ingest.formats.replies import is_empty_reply
from llm_ledger.ingest.formats.streams import is_gzipped, open_bytes
from llm_ledger.ingest.reader import Unreadable
from llm_ledger.ingest.sql import can_name, file_literal, identifier

LEAST_FOR_DUCKDB = 2**19
# The quick way learns the keys from the first records, and reads through a small buffer. A later,
# new key or a larger record is then an error, after which the thorough way takes over.
_QUICK = f"sample_size = 500, maximum_object_size = {2**20}"
_THOROUGH = f"sample_size = -1, maximum_object_size = {2**25}"
_NOT_WELL_FORMED = (
    duckdb.Error,
    msgspec.DecodeError,
    pa.ArrowException,
    OSError,
    ValueError,
    RecursionError,
)
# Below this, a float holds all twelve places of an amount.
_LARGEST_FLOAT_AMOUNT = 1000
_KEY_AND_VALUE = re.compile(rb'\s*(%b)\s*:\s*(?:%b|[^,"{}[\]]*+)\s*,' % (STRING, STRING), re.DOTALL)


def check_first_keys(path: Path) -> None:
    """Refuses a first record with too many keys or too long ones, before all of it is decoded."""
    if path.stat().st_size < MAX_COLUMNS:
        return
    with open_bytes(path) as stream:
        head = stream.read(2 * MAX_HEADER_BYTES)
    keys: list[str] = []
    position = head.find(b"{") + 1
    while len(keys) <= MAX_COLUMNS and (member := _KEY_AND_VALUE.match(head, position)):
        keys.append(member[1].decode(errors="replace"))
        position = member.end()
    check_header_size(keys)
    if re.compile(rb'\s*"[^"]{%d}' % MAX_HEADER_BYTES).match(head, position):
        raise Unreadable(HEADER_TOO_LARGE)


def json_blocks(path: Path, request: Request) -> Iterator[Block]:
    done = 0
    check_first_keys(path)
    if path.stat().st_size >= LEAST_FOR_DUCKDB and can_name(path):
        for options in (_QUICK, _THOROUGH):
            try:
                for block, reached in _duckdb_blocks(path, request, options, done):
                    done = reached
                    yield block
                return
            except _NOT_WELL_FORMED:
                continue
    names: dict[str, None] = {}
    yield from rows_to_blocks(_decoded_rows(path, request, done, names), names, ".")


def _decoded_rows(
    path: Path, request: Request, skip: int, names: dict[str, None]
) -> Iterator[tuple[int, Row | RowProblem]]:
    """Notes each key in `names` as it is met."""
    wanted: dict[str, str | None] = {}
    last_number = 0

    @lru_cache(maxsize=64)
    def names_of(keys: tuple[str, ...]) -> tuple[list[str], bool]:
        """The normalised keys, and whether they are a record's."""
        check_header_size(keys)
        return header_names(keys), request.is_header(header_names(keys))

    for line_number, outer in json_records(path, exact=True, skip=skip):
        is_plain = isinstance(outer, RowProblem) or names_of(tuple(outer))[1]
        if not is_plain and is_empty_reply(outer):
            continue
        for record in [outer] if is_plain else unwrapped(outer, request):
            last_number = max(line_number, last_number + 1)
            if isinstance(record, RowProblem):
                yield last_number, record
                continue
            if not wanted.keys() >= record.keys():
                for key, name in zip(record, names_of(tuple(record))[0], strict=True):
                    names[name] = None
                    wanted[key] = name if request.takes(name) else None
            row = {
                field: value
                for key, value in record.items()
                if (field := wanted[key]) and value is not None
            }
            if not all(map(is_empty_cell, record.values())):
                yield last_number, row


@cache
def _database() -> duckdb.DuckDBPyConnection:
    """One for the process, since opening one costs as much as reading 10,000 records."""
    return duckdb.connect(
        config={
            "threads": pa.cpu_count(),
            "temp_directory": "",
            "enable_external_file_cache": False,
        }
    )


def _duckdb_blocks(
    path: Path, request: Request, options: str, skip: int
) -> Iterator[tuple[Block, int]]:
    """Each block after the first `skip` records, and how many records are then done."""
    with open_bytes(path) as stream:
        layout = "newline_delimited" if is_json_lines(stream.peek()) else "auto"
    with _database().cursor() as connection:
        connection.execute("set enable_progress_bar = false")
        # At depth 1 every value stays JSON text, so that no type is guessed.
        records = connection.sql(f"""
            from read_json(
                {file_literal(path)}, format = '{layout}', records = true, geojson = false,
                compression = '{"gzip" if is_gzipped(path) else "uncompressed"}',
                hive_partitioning = false, maximum_depth = 1, {options}
            )
        """)
        keys = records.columns
        check_header_size(keys)
        names = header_names(keys)
        # DuckDB tells `team` from `Team` by adding `_1`.
        has_twins = len(set(names)) < len(names) or any(f"{name}_1" in names for name in names)
        if has_twins or not request.is_header(names):
            raise ValueError
        wanted = [key for key, name in zip(keys, names, strict=True) if request.takes(name)]
        # New keys are only noticed while every known one is asked for.
        others = [f"{identifier(key)} is not null" for key in keys if key not in wanted]
        has_others = f"nullif({' or '.join(['false', *others])}, false)"
        selected = records.select(", ".join([*map(identifier, wanted), has_others]))
        done = 0
        for batch in selected.to_arrow_reader(BLOCK_ROWS):
            done += len(batch)
            if done > skip:
                cells = batch.slice(max(len(batch) - (done - skip), 0)).columns
                columns = {
                    name: _column(name, texts, request)
                    for name, texts in zip(header_names(wanted), cells[:-1], strict=True)
                }
                block = Block(names, pa.arange(done - len(cells[0]) + 1, done + 1), columns)
                yield block.filter(any_valid(cells)), done


def _column(name: str, texts: pa.Array, request: Request) -> Column:
    if request.looks_into(name):
        return texts.cast(pa.string())
    values = _values(texts)
    if request.is_amount(name) and _largest_fraction(values) >= _LARGEST_FLOAT_AMOUNT:
        raise ValueError  # DuckDB has rounded it to a float
    return values


def _largest_fraction(values: Column) -> float:
    if isinstance(values, list):
        return max((abs(value) for value in values if isinstance(value, float)), default=0)
    return pc.max(pc.abs(values)).as_py() if values.type == pa.float64() else 0


def _values(texts: pa.Array) -> Column:
    """The values of a column of JSON texts."""
    if texts.null_count == len(texts):
        return pa.nulls(len(texts), pa.string())
    if not may_hold(texts, b'"', b"[", b"{", b"t", b"f", b"N"):
        try:
            return texts.cast(pa.float64() if may_hold(texts, b".", b"e") else pa.int64())
        except pa.ArrowInvalid:
            pass
    elif not may_hold(texts, b"\\") and pc.all(pc.starts_with(texts, '"')).as_py():
        return pc.binary_slice(texts.view(pa.binary()), 1, -1).view(pa.string())
    listed = f"[{','.join(texts.fill_null('null').to_pylist())}]".encode()
    return as_column(msgspec.json.decode(mended(listed)))
