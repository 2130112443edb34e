"""Reads and writes the book's CSV files."""

import csv
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path

Record = dict[str, str]


def read_seed(path: Path) -> list[Record]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_seed(path: Path, columns: Sequence[str], records: Iterable[Record]) -> None:
    """Replace the file whole: it is the only record of the prices that upstream overwrote."""
    draft = path.with_suffix(".draft")
    with draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(records)
    draft.replace(path)


def plain(number: Decimal) -> str:
    """Without exponent or trailing zeros."""
    return format(number.normalize(), "f")
