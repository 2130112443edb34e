"""CSV and its kin as a table: the header, and the rows beneath it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.csv import InvalidRow

from llm_ledger.ingest.formats.blocks import (
    HEADER_TOO_LARGE,
    MAX_HEADER_BYTES,
    TITLE_ROWS,
    Block,
    NoHeader,
    Request,
    header_names,
    is_too_large,
    wanted_positions,
)
from llm_ledger.ingest.formats.csv_rows import BadQuote, first_rows, parse, sound_chunks
from llm_ledger.ingest.formats.streams import NOT_UTF8, open_bytes
from llm_ledger.ingest.reader import Unreadable

_HEAD_BYTES = 2**16
_BLANK = re.compile(r'\s*|"\s*"')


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
    with open_bytes(path) as stream:
        head = stream.read(_HEAD_BYTES)
        if not head.strip():
            return
        head += stream.readline(MAX_HEADER_BYTES)
        header = _find_header(head, request, is_whole=not stream.peek(1))
        positions = wanted_positions(header.names, request)
        row_number = header.row_number + 1
        try:
            for text in sound_chunks(head[header.end :], stream, header.delimiter):
                table, problems = _rows(text, header, request)
                numbers = pa.arange(row_number, row_number + len(table))
                row_number += len(table)
                columns = {name: _unindented(table[at]) for name, at in positions.items()}
                if not text.isascii():
                    _check_encoding(columns.values())
                block = Block(header.names, numbers, columns, problems, header.decimal_mark)
                if (is_filled := _is_filled(block, table)).true_count:
                    yield block.filter(is_filled)
        except BadQuote:
            raise Unreadable(
                f"row {row_number} has a quote that is not closed, or text right after a closing"
                ' one: write a quote inside a quoted field as ""'
            ) from None


def _find_header(head: bytes, request: Request, is_whole: bool) -> _Header:
    is_past_limit = not is_whole and not head.endswith(b"\n")
    if is_past_limit:
        head = head[: max(head.rfind(b"\n"), head.rfind(b"\r")) + 1]
    tried = []
    for delimiter in sorted(",;\t|", key=lambda mark: -head.count(mark.encode(), 0, 2**10)):
        for row_number, (cells, end) in enumerate(first_rows(head, delimiter, TITLE_ROWS + 1), 1):
            if cells is None or is_too_large(cells):
                is_past_limit = True
                continue
            names = header_names(cells)
            if request.is_header(names):
                return _Header(names, delimiter, row_number, end)
            tried.append(names)
    if is_past_limit and not any(len(row) > 1 and any(map(request.wants, row)) for row in tried):
        raise Unreadable(HEADER_TOO_LARGE)
    raise NoHeader(tried)


def _rows(text: bytes, header: _Header, request: Request) -> tuple[pa.RecordBatch, pa.Array | None]:
    """Every row at the header's width, and the problem of each that cannot be brought to it."""
    width = len(header.names)
    table, others = parse(text, header.delimiter, width)
    if not others:
        return _as_batch(table), None
    row_count = len(table) + len(others)
    unended = None if text.endswith((b"\n", b"\r")) else row_count
    is_enough = cache(lambda count: request.is_header(header.names[:count]))
    problems: list[str | None] = [None] * row_count
    mended = []
    for row in others:
        # A row may leave optional fields off its end, but not where the file stops short.
        may_be_short = row.number != unended and is_enough(min(row.actual_columns, width))
        line, problems[row.number - 1] = _at_width(row, header.delimiter, may_be_short)
        mended.append(f"{line}\n")
    table = pa.concat_tables([table, parse("".join(mended).encode(), header.delimiter, width)[0]])
    places = [row.number - 1 for row in others]
    order = pa.array([*sorted(set(range(row_count)).difference(places)), *places])
    table = _as_batch(table.take(pc.sort_indices(order)))
    return table, pa.array(problems, pa.string()) if any(problems) else None


def _as_batch(table: pa.Table) -> pa.RecordBatch:
    return table.combine_chunks().to_batches()[0]


def _at_width(row: InvalidRow, delimiter: str, may_be_short: bool) -> tuple[str, str | None]:
    """The row with empty fields added or taken off, or else an empty row and its problem."""
    lacking = row.expected_columns - row.actual_columns
    if lacking > 0 and may_be_short:
        return row.text + delimiter * lacking, None
    if lacking > 0:
        kept, lost = "", row.text.split(delimiter)
    else:
        kept, *lost = row.text.rsplit(delimiter, -lacking)
    if all(_BLANK.fullmatch(field) for field in lost):
        return kept, None
    cause = "it is cut short" if lacking > 0 else "quote a value that holds the delimiter"
    fields = f"{row.actual_columns} of the header's {row.expected_columns} fields"
    return "", f"the row has {fields}: {cause}"


def _check_encoding(columns: Iterable[pa.Array]) -> None:
    try:
        for texts in columns:
            texts.validate(full=True)
    except pa.ArrowInvalid:
        raise Unreadable(NOT_UTF8) from None


def _unindented(texts: pa.Array) -> pa.Array:
    """Without the spaces that may follow a delimiter."""
    if not pc.starts_with(texts, " ").true_count:
        return texts
    texts = pc.ascii_ltrim(texts, " ")
    return pc.if_else(pc.equal(texts, ""), None, texts)


def _is_filled(block: Block, table: pa.RecordBatch) -> pa.Array:
    """Whether a row has more than white space. The first column nearly always settles it."""
    signs = chain(
        [] if block.problems is None else [block.problems.is_valid()],
        (pc.invert(pc.utf8_is_space(texts)) for texts in block.columns.values()),
        # Slower, but it bears with an ignored column that is not UTF-8.
        (pc.match_substring_regex(texts, r"[^\s\pZ]") for texts in table.columns),
    )
    is_filled = pa.repeat(False, len(table))
    while is_filled.false_count and (sign := next(signs, None)) is not None:
        is_filled = pc.or_(is_filled, sign.fill_null(False))
    return is_filled
