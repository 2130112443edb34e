"""CSV and its kin.

Arrow reads for as long as the text is regular. From the first stretch that is not, Python's `csv`
takes over, which can say which row is at fault.
"""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from llm_ledger.ingest.formats.blocks import (
    HEADER_TOO_LARGE,
    MAX_HEADER_BYTES,
    TITLE_ROWS,
    Block,
    NoHeader,
    Request,
    any_valid,
    cells_to_rows,
    header_names,
    is_too_large,
    rows_to_blocks,
    wanted_positions,
)
from llm_ledger.ingest.formats.records import RowProblem
from llm_ledger.ingest.formats.streams import MAX_ROW_BYTES, ROW_TOO_LARGE, open_bytes
from llm_ledger.ingest.reader import Unreadable

CHUNK_BYTES = 4 * 2**20
_HEAD_BYTES = 2**16
# For less text than this, setting Arrow up costs more than it saves.
_LEAST_FOR_ARROW = 2**13


@dataclass(frozen=True)
class _Header:
    names: list[str]
    delimiter: str
    row_number: int
    end: int

    @property
    def decimal_mark(self) -> str | None:
        """Where decimals take commas, fields are parted by something else."""
        return "." if self.delimiter == "," else None


def delimited_blocks(path: Path, request: Request) -> Iterator[Block]:
    csv.field_size_limit(MAX_ROW_BYTES)
    with open_bytes(path) as stream:
        head = stream.read(_HEAD_BYTES)
        if not head.strip():
            return
        head += stream.readline(MAX_HEADER_BYTES)
        header = _find_header(head, request, is_whole=not stream.peek(1))
        row_number = header.row_number + 1
        chunk = head[header.end :]
        while chunk := _whole_rows(chunk, stream):
            block = _regular_block(chunk, header, row_number, request)
            if block is None:
                break
            yield block[0]
            row_number, chunk = row_number + block[1], b""
        lines = _text_lines(chain([chunk], iter(partial(_line, stream), b"")))
        rows = cells_to_rows(_rows(lines, header, row_number, request), header.names, request)
        yield from rows_to_blocks(rows, header.names, header.decimal_mark)


def _line(stream: io.BufferedReader) -> bytes:
    line = stream.readline(MAX_ROW_BYTES + 1)
    if len(line) > MAX_ROW_BYTES:
        raise Unreadable(ROW_TOO_LARGE)
    return line


def _text_lines(chunks: Iterable[bytes]) -> Iterator[str]:
    return (line.decode() for chunk in chunks for line in chunk.splitlines(keepends=True))


def _find_header(head: bytes, request: Request, is_whole: bool) -> _Header:
    lines = head.splitlines(keepends=True)
    is_past_limit = not is_whole and not head.endswith(b"\n")
    if is_past_limit:
        lines.pop()
    tried = []
    for delimiter in ",;\t|":
        reader = csv.reader(_text_lines(lines), delimiter=delimiter, skipinitialspace=True)
        for row_number, cells in enumerate(islice(reader, TITLE_ROWS + 1), 1):
            if is_too_large(cells):
                is_past_limit = True
                continue
            names = header_names(cells)
            if request.is_header(names):
                return _Header(
                    names, delimiter, row_number, sum(map(len, lines[: reader.line_num]))
                )
            tried.append(names)
    if is_past_limit and not any(len(row) > 1 and any(map(request.wants, row)) for row in tried):
        raise Unreadable(HEADER_TOO_LARGE)
    raise NoHeader(tried)


def _whole_rows(start: bytes, stream: io.BufferedReader) -> bytes:
    """The next chunk, up to a line end that is outside quotes, if one comes in time."""
    parts = [start, stream.read(CHUNK_BYTES), _line(stream)]
    quotes = sum(part.count(b'"') for part in parts if b'"' in part)
    added = 0
    while quotes % 2 and added < CHUNK_BYTES and (line := _line(stream)):
        parts.append(line)
        quotes, added = quotes + line.count(b'"'), added + len(line)
    return b"".join(parts)


def _is_well_quoted(chunk: bytes, delimiter: str) -> bool:
    """Arrow lets a stray quote swallow the rows after it."""
    if b'"' not in chunk:
        return True
    field = rf'(?:"(?:[^"]|"")*"|[^"{delimiter}\r\n]*)'
    pattern = rf"\A(?:{field}[{delimiter}\r\n])*{field}\z"
    return bool(pc.match_substring_regex(pa.scalar(chunk, pa.binary()), pattern).as_py())


def _regular_block(
    chunk: bytes, header: _Header, row_number: int, request: Request
) -> tuple[Block, int] | None:
    """The chunk's block and how many rows it spans, if every row has the header's width."""
    if len(chunk) < _LEAST_FOR_ARROW or not _is_well_quoted(chunk, header.delimiter):
        return None
    positions = wanted_positions(header.names, request)
    types = {
        str(position): pa.string() if position in positions.values() else pa.binary()
        for position in range(len(header.names))
    }
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(chunk),
            pyarrow.csv.ReadOptions(
                column_names=list(types), block_size=len(chunk) + 1, use_threads=False
            ),
            pyarrow.csv.ParseOptions(
                delimiter=header.delimiter, newlines_in_values=True, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                column_types=types, null_values=[""], strings_can_be_null=True
            ),
        )
    except pa.ArrowInvalid:
        return None
    cells = table.combine_chunks().to_batches()[0].columns
    block = Block(
        header.names,
        pa.arange(row_number, row_number + len(table)),
        {name: cells[position] for name, position in positions.items()},
        decimal_mark=header.decimal_mark,
    )
    return block.filter(any_valid(cells)), len(table)


def _rows(
    lines: Iterator[str], header: _Header, row_number: int, request: Request
) -> Iterator[tuple[int, list[str] | RowProblem]]:
    last_line = ""

    def remembered() -> Iterator[str]:
        nonlocal last_line
        for line in lines:
            last_line = line
            yield line

    reader = csv.reader(
        remembered(), delimiter=header.delimiter, skipinitialspace=True, strict=True
    )
    width = len(header.names)
    try:
        for cells in reader:
            # A row may leave optional fields off its end, but not where the file stops short.
            is_cut = len(cells) < width and not (
                last_line.endswith(("\n", "\r")) and request.is_header(header.names[: len(cells)])
            )
            if "".join(cells if is_cut else cells[width:]).strip():
                cause = "it is cut short" if is_cut else "quote a value that holds the delimiter"
                detail = f"the row has {len(cells)} of the header's {width} fields: {cause}"
                yield row_number, RowProblem(detail)
            else:
                yield row_number, cells
            row_number += 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise Unreadable(ROW_TOO_LARGE) from None
        raise Unreadable(
            f"row {row_number} has a quote that is not closed, or text right after a closing one:"
            ' write a quote inside a quoted field as ""'
        ) from None
