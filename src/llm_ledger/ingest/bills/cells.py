"""A row of an export, read value by value."""

import unicodedata
from collections.abc import Callable, Iterable
from datetime import date, datetime
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, TypeVar

from llm_ledger.ingest.formats import values
from llm_ledger.ingest.formats.tables import Row, normalise
from llm_ledger.ingest.formats.values import BadValue

T = TypeVar("T")


# A file has few periods, and each is on many rows.
_parse_time = lru_cache(maxsize=4096, typed=True)(values.parse_time)


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """Without word breaks, since a warehouse turns `BilledCost` into `billedcost`."""
    return normalise(name).replace("_", "")


def flat(record: object) -> Row:
    """A record's single values by `column_key`. `amount.value` is `amount_value`, as in a CSV."""
    row: Row = {}
    for key, value in record.items() if isinstance(record, dict) else ():
        if not isinstance(value, dict | list):
            row[column_key(key)] = value
        elif isinstance(value, dict):
            row |= {
                column_key(f"{key}_{name}"): inner
                for name, inner in value.items()
                if not isinstance(inner, dict | list)
            }
    return row


@lru_cache(maxsize=4096, typed=True)
def _text(value: object) -> str | None:
    text = " ".join(unicodedata.normalize("NFKC", str(value)).split())
    # Anthropic writes -- where a column does not apply.
    return None if values.is_blank(text) or text == "--" else text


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
    """A `flat` row. Each method raises `BadLine` for a value that cannot be read."""

    def __init__(self, row: Row, spelling: Spelling) -> None:
        self._row = row
        self._spelling = spelling

    def has(self, name: str) -> bool:
        return column_key(name) in self._row

    def columns(self, prefix: str = "") -> list[str]:
        return [key for key in self._row if key.startswith(column_key(prefix))]

    def text(self, name: str) -> str | None:
        return _text(self._row.get(column_key(name)))

    def word(self, name: str) -> str:
        """Lower-case text, empty if blank."""
        return (self.text(name) or "").lower()

    def amount(self, name: str, currency: str | None) -> Decimal | None:
        def parse(value: object, decimal_mark: str | None) -> Decimal | None:
            if currency:
                values.check_currency(value, currency)
            return values.parse_amount(value, decimal_mark)

        return self._parse(name, parse, self._spelling.decimal_mark)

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
        return self._parse(name, _parse_time, self._spelling.day_first)

    def _parse(self, name: str, parse: Callable[[Any, Any], T], settle: Callable[[str], Any]) -> T:
        value = self._row.get(column_key(name))
        try:
            try:
                return parse(value, None)
            except BadValue:
                # Settling reads the file again, so only a value in doubt asks for it.
                return parse(value, settle(name))
        except BadValue as error:
            raise BadLine(f"{name}: {error}") from None
