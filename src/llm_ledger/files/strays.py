"""Telling records that would be lost from the notes that stand beside a table."""

import re
from collections.abc import Collection, Sequence
from datetime import date
from decimal import Decimal

from llm_ledger.files.blocks import TITLE_ROWS, header_names, is_empty_cell

_FIGURE = re.compile(r"\W{0,3}\d[\d\W]*(?:T[\d\W]+Z?)?")
# How many rows of this many cells, with a figure among them, make a table.
_LEAST_ROWS = {2: 10, 3: 2, 4: 1}


def holds_records(rows: Sequence[Sequence[object]], header: Collection[str]) -> bool:
    """Whether rows that lack `header` are a table all the same. None of them is empty."""
    if len(rows) > TITLE_ROWS:
        return True
    filled = [[cell for cell in row if not is_empty_cell(cell)] for row in rows]
    if any(_is_like(row, header) for row in filled[:-1]):
        return True
    shapes = [(len(row), sum(map(_is_figure, row))) for row in filled]
    # A note is a label and its value, such as `Total, 9100`, or `Period` and two dates.
    if any(width == figures > 1 for width, figures in shapes):
        return True
    return any(
        sum(width >= least_width and figures > 0 for width, figures in shapes) >= least_rows
        for least_width, least_rows in _LEAST_ROWS.items()
    )


def _is_like(row: Sequence[object], header: Collection[str]) -> bool:
    shared = len(set(header_names(row)).intersection(header))
    return len(row) > 1 and shared >= (2 if len(header) > 2 else 1)


def _is_figure(cell: object) -> bool:
    if isinstance(cell, str):
        return len(cell) < 40 and bool(_FIGURE.fullmatch(cell))
    return isinstance(cell, int | float | Decimal | date) and not isinstance(cell, bool)
