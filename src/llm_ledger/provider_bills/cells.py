"""A row of an export, read value by value."""

from collections.abc import Callable, Iterable
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

from llm_ledger.files import values
from llm_ledger.files.tables import Row
from llm_ledger.files.values import BadValue

T = TypeVar("T")


class BadLine(Exception):
    """A row cannot be a bill's line. The message names the column and the value."""


class Spelling:
    """How a file that went through a spreadsheet spells a column's numbers and dates."""

    def __init__(self, column: Callable[[str], Iterable[Any]]) -> None:
        self.decimal_mark = cache(lambda name: _decimal_mark(set(map(str, column(name)))))
        self.day_first = cache(lambda name: values.settle_day_first(set(map(str, column(name)))))


def _decimal_mark(texts: set[str]) -> str | None:
    """Providers write a point and no comma, so only a comma leaves the mark in doubt."""
    return values.settle_decimal_mark(texts, None if any("," in text for text in texts) else ".")


class Cells:
    """Each method raises `BadLine` for a value that cannot be read."""

    def __init__(self, row: Row, spelling: Spelling) -> None:
        self.row = row
        self._spelling = spelling

    def text(self, name: str) -> str | None:
        value = self.row.get(name)
        # Anthropic writes -- where a column does not apply.
        return None if values.is_blank(value) or value == "--" else str(value).strip()

    def word(self, name: str) -> str:
        """Lower-case text, empty if blank."""
        return (self.text(name) or "").lower()

    def amount(self, name: str) -> Decimal | None:
        return self._parse(name, values.parse_amount, self._spelling.decimal_mark)

    def count(self, *names: str) -> int:
        """The sum of some counts. A blank one is 0."""
        total = 0
        for name in filter(self.text, names):
            count = self._parse(name, values.parse_count, self._spelling.decimal_mark) or 0
            if count < 0:
                raise BadLine(f"{name}: {count} is negative")
            total += count
        return total

    def day(self, name: str) -> date:
        return self._parse(name, values.parse_date, self._spelling.day_first)

    def time(self, name: str) -> tuple[datetime, str]:
        return self._parse(name, values.parse_time, self._spelling.day_first)

    def _parse(self, name: str, parse: Callable[[Any, Any], T], settle: Callable[[str], Any]) -> T:
        value = self.row.get(name)
        try:
            try:
                return parse(value, None)
            except BadValue:
                # Settling reads the file again, so only a value in doubt asks for it.
                return parse(value, settle(name))
        except BadValue as error:
            raise BadLine(f"{name}: {error}") from None
