"""Rows of CSV, parsed by Arrow.

Arrow lets a stray quote swallow the rows after it, so it is only given rows whose quotes are sound.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from pyarrow.csv import InvalidRow

from llm_ledger.ingest.formats.blocks import MAX_COLUMNS
from llm_ledger.ingest.formats.streams import MAX_ROW_BYTES, ROW_TOO_LARGE, Stream
from llm_ledger.ingest.reader import Unreadable

CHUNK_BYTES = 4 * 2**20


class BadQuote(Exception):
    """The next row has a quote that is not closed, or text right after a closing one."""


def parse(text: bytes, delimiter: str, width: int) -> tuple[pa.Table, list[InvalidRow]]:
    """The rows of this width, as text so that no type is guessed, and the other rows."""
    others: list[InvalidRow] = []

    def set_aside(row: InvalidRow) -> str:
        others.append(row)
        return "skip"

    try:
        return _read(text, delimiter, width), []
    except pa.ArrowInvalid:
        text.decode()  # Arrow can only hand over a row that is UTF-8.
        return _read(text, delimiter, width, set_aside), others


def _read(
    text: bytes, delimiter: str, width: int, on_other: Callable[[InvalidRow], str] | None = None
) -> pa.Table:
    names = list(map(str, range(width)))
    return pyarrow.csv.read_csv(
        pa.BufferReader(text),
        pyarrow.csv.ReadOptions(column_names=names, block_size=len(text) + 1, use_threads=False),
        pyarrow.csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=on_other,
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            check_utf8=False,
            null_values=[""],
            strings_can_be_null=True,
        ),
    )


def first_rows(head: bytes, delimiter: str, count: int) -> Iterator[tuple[list[str] | None, int]]:
    """Each row's cells, or None if they are too many, and its end. A title may be badly quoted."""
    field = rf' *+(?:"(?:[^"]++|"")*+"?)?[^{delimiter}\r\n]*+'
    row = rf"(?!\Z)({field}(?:[{delimiter}]{field})*+)(?:\r\n?|\n|\Z)"
    found = islice(re.finditer(row.encode(), head), count)
    # The first row is usually the header.
    for some in (islice(found, 1), found):
        ends, texts = [], []
        for match in some:
            ends.append(match.end())
            texts.append(_without_spaces_before_quotes(match[1], delimiter) + b"\n")
        if texts:
            yield from zip(_cells(texts, delimiter), ends, strict=True)


def _cells(rows: list[bytes], delimiter: str) -> list[list[str] | None]:
    wider = {row.number: row.actual_columns for row in parse(b"".join(rows), delimiter, 1)[1]}
    widths = [wider.get(number, 1) for number in range(1, len(rows) + 1)]
    cells: list[list[str] | None] = [None] * len(rows)
    for width in {width for width in widths if width <= MAX_COLUMNS}:
        places = [at for at in range(len(rows)) if widths[at] == width]
        table = _read(b"".join(rows[at] for at in places), delimiter, width)
        for at, row in zip(places, table.to_pylist(), strict=True):
            cells[at] = [cell or "" for cell in row.values()]
    return cells


def sound_chunks(start: bytes, stream: Stream, delimiter: str) -> Iterator[bytes]:
    """The file's rows, some whole ones at a time. Raises `BadQuote` after the last sound one."""
    field = rf'(?:"(?:[^"]|"")*"| *(?:[^ "{delimiter}\r\n][^{delimiter}\r\n]*)?)'
    fields = rf"(?:{field}[{delimiter}])*"
    rows = rf"\A(?:{fields}{field}(?:[\r\n]|\z))*"

    def after_sound_rows(text: bytes) -> bytes:
        if b'"' not in text or _matches(text, rf"{rows}\z"):
            return b""
        return bytes(pc.replace_substring_regex(pa.scalar(text), rows, "").as_py())

    rest = start
    while text := _chunk(rest, stream):
        if b' "' in (rest := after_sound_rows(text)):
            text = text.removesuffix(rest) + _without_spaces_before_quotes(rest, delimiter)
            rest = after_sound_rows(text)
        if rest != text:
            yield text.removesuffix(rest)
        goes_on = stream.peek(1) and _matches(rest, rf'\A{fields}"(?:[^"]|"")*\z')
        if rest and not goes_on:
            raise BadQuote
        if len(rest) > MAX_ROW_BYTES:
            raise Unreadable(ROW_TOO_LARGE)


def _without_spaces_before_quotes(text: bytes, delimiter: str) -> bytes:
    """Arrow would take `a, "b, c"` for three fields."""
    quoted = rf'(?<![^{delimiter}\r\n]) *+("(?:[^"]++|"")*+"?)'
    return re.sub(quoted.encode(), rb"\1", text)


def _matches(text: bytes, pattern: str) -> bool:
    return bool(pc.match_substring_regex(pa.scalar(text), pattern).as_py())


def _chunk(start: bytes, stream: Stream) -> bytes:
    """Up to a line end that seems to be outside quotes, if one comes in time."""
    parts = [start, stream.read(max(CHUNK_BYTES, len(start))), _line(stream)]
    quotes = sum(part.count(b'"') for part in parts if b'"' in part)
    added = 0
    while quotes % 2 and added < CHUNK_BYTES and (line := _line(stream)):
        parts.append(line)
        quotes, added = quotes + line.count(b'"'), added + len(line)
    return b"".join(parts)


def _line(stream: Stream) -> bytes:
    line = stream.readline(MAX_ROW_BYTES + 1)
    if len(line) > MAX_ROW_BYTES:
        raise Unreadable(ROW_TOO_LARGE)
    return line
