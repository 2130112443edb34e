"""Figures and tables for a terminal."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Context, Decimal, localcontext

# Money has 30 digits, and Python's default arithmetic 28.
_EXACT = Context(prec=60)


def total(amounts: Iterable[Decimal]) -> Decimal:
    with localcontext(_EXACT):
        return sum(amounts, Decimal())


def exact(number: Decimal | int) -> str:
    """Every digit, so that a reader's own sum comes out the same."""
    return f"{Decimal(number).normalize(_EXACT):,f}"


def call_count(calls: int) -> str:
    return f"{calls:,} call{'' if calls == 1 else 's'}"


def table(rows: Iterable[Sequence[object]], indent: int = 2) -> Iterator[str]:
    cells = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield " " * indent + "  ".join(map(_pad, row, widths)).rstrip()


def _pad(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _width(text: str) -> int:
    """A Chinese character takes two columns of a terminal."""
    return sum(2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1 for letter in text)


def _cell(value: object) -> str:
    if isinstance(value, Decimal | int):
        return exact(value)
    return "" if value is None else str(value)


def printable(lines: Iterable[str]) -> str:
    """Text from a log must not start a line of its own, or steer the terminal."""
    return "\n".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line) for line in lines)
