"""Telling records that would be lost from the notes that stand beside a table."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal

from llm_ledger.ingest.formats.blocks import TITLE_ROWS, TOTALS, header_names, is_empty_cell
from llm_ledger.ingest.formats.values import BadValue, parse_amount, parse_month

_FIGURE = re.compile(r"\W{0,3}\d[\d\W]*(?:T[\d\W]+Z?)?")
_LONGEST_FIGURE = 40
# How many rows of this many cells, with a figure among them, make a table.
_LEAST_ROWS = {2: 10, 3: 2, 4: 1}
_SUMMARY_OR_NOTES = re.compile(
    r"(?i)\b(summary|pivot ?(table)?\d*|totals?|overview|dashboard|notes?|read ?me|cover)\b"
    "|汇总|合计|透视|说明|备注"
)


def is_summary(title: str, rows: Sequence[Sequence[object]], header: Collection[str]) -> bool:
    """Whether a sheet says that it sums up or explains the others, and is no copy of them."""
    return bool(_SUMMARY_OR_NOTES.search(title)) and not any(
        len(cells := _filled(row)) >= len(header) and _is_like(cells, header) for row in rows
    )


def holds_records(rows: Sequence[Sequence[object]], header: Collection[str]) -> bool:
    """Whether rows that lack `header` are a table all the same. None of them is empty."""
    if len(rows) > TITLE_ROWS:
        return True
    filled = list(map(_filled, rows))
    if any(_is_like(row, header) for row in filled[:-1]):
        return True
    if any(map(_is_dated_amount, filled[1:])):
        return True
    shapes = [(len(row), sum(map(_is_figure, row))) for row in filled]
    # A note is a label and its value, such as `Total, 9100`, or `Period` and two dates.
    if any(width == figures > 1 for width, figures in shapes):
        return True
    return any(
        sum(width >= least_width and figures > 0 for width, figures in shapes) >= least_rows
        for least_width, least_rows in _LEAST_ROWS.items()
    )


def _filled(row: Sequence[object]) -> list[object]:
    return [cell for cell in row if not is_empty_cell(cell)]


def _is_dated_amount(row: Sequence[object]) -> bool:
    """A line with a date of its own, however that and its amount are spelt."""
    amounts = [cell for cell in row if _reads_as(parse_amount, cell)]
    is_dated = any(_reads_as(parse_month, cell) for cell in row if cell not in amounts)
    return bool(amounts) and is_dated and TOTALS.isdisjoint(header_names(row))


def _reads_as(parse: Callable[[object], object], cell: object) -> bool:
    with suppress(BadValue):
        return len(str(cell)) < _LONGEST_FIGURE and parse(cell) is not None
    return False


def _is_like(row: Sequence[object], header: Collection[str]) -> bool:
    shared = len(set(header_names(row)).intersection(header))
    return len(row) > 1 and shared >= (2 if len(header) > 2 else 1)


def _is_figure(cell: object) -> bool:
    if isinstance(cell, str):
        return len(cell) < _LONGEST_FIGURE and bool(_FIGURE.fullmatch(cell))
    return isinstance(cell, int | float | Decimal | date) and not isinstance(cell, bool)
