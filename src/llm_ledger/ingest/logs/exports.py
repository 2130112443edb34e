"""A tool's table, exported in any format and perhaps saved again by a spreadsheet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from llm_ledger.ingest.formats import values
from llm_ledger.ingest.formats.records import RowProblem
from llm_ledger.ingest.formats.tables import NoHeader, normalise, table_rows
from llm_ledger.ingest.logs.fields import BadField, Call, Record, in_utc, parsed, parts
from llm_ledger.ingest.logs.rows import Foreign
from llm_ledger.ingest.reader import Notice, Unreadable

T = TypeVar("T")


class Export:
    """Reads `1.200` or `03/08/2026` the way that the rest of its column settles."""

    def __init__(self, path: Path, required: Sequence[str], optional: Sequence[str]) -> None:
        self._path = path
        self._required = required
        self._columns = {*required, *optional}
        # A warehouse folds `startTime` to `starttime`.
        self._folded = {name.replace("_", ""): name for name in self._columns if "_" in name}
        self._settled: dict[str, Any] = {}
        # Keys, since a column is settled by reading the file again.
        self.notices: dict[Notice, None] = {}

    def rows(self) -> Iterator[tuple[int, Record | RowProblem]]:
        """Rows by normalised name. A table's other columns, such as prompts, are left out."""

        def is_read(name: str) -> bool:
            return name in self._columns or name in self._folded

        def is_header(names: list[str]) -> bool:
            return sum(map(is_read, names)) >= 3

        try:
            for number, row in table_rows(self._path, is_header, is_read, self.notices.setdefault):
                if not isinstance(row, RowProblem) and not self._folded.keys().isdisjoint(row):
                    row = {self._folded.get(name, name): value for name, value in row.items()}
                yield number, row
        except NoHeader as error:
            likeliest = min(error.rows, key=lambda names: len(self._missing(names)))
            raise Unreadable(f"{self._lacks(likeliest)}: export it in full, or move it") from None

    def require(self, row: Record) -> None:
        if not all(map(row.__contains__, self._required)):
            raise Foreign(self._lacks(row))

    def count(self, row: Record, name: str) -> int | None:
        value = row.get(name)
        if value is None or (type(value) is int and 0 <= value < 10**15):
            return value
        return self._value(value, name, values.parse_count, values.settle_count_mark)

    def amount(self, row: Record, *names: str) -> Decimal | None:
        for name in names:
            if row.get(name) is not None:
                return self._value(row[name], name, values.parse_amount, values.settle_decimal_mark)
        return None

    def time(self, row: Record, name: str) -> Call:
        if not row.get(name):
            raise BadField(f"{name}: is empty")
        return in_utc(*self._value(row[name], name, values.parse_time, values.settle_day_first))

    def _value(
        self,
        value: object,
        name: str,
        parse: Callable[[object, Any], T],
        settle: Callable[[Iterable[object]], Any],
    ) -> T:
        try:
            return parse(value, self._settled.get(name))
        except values.BadValue as error:
            if isinstance(error, values.TwoWays) and name not in self._settled:
                rows = (row for _, row in self.rows() if not isinstance(row, RowProblem))
                self._settled[name] = settle(row[name] for row in rows if row.get(name))
            return parsed(lambda value: parse(value, self._settled.get(name)), name, value)

    def _missing(self, names: Record | Sequence[str]) -> list[str]:
        return [name for name in self._required if name not in names]

    def _lacks(self, names: Record | Sequence[str]) -> str:
        return "it lacks " + ", ".join(f"`{name}`" for name in self._missing(names))


def listed(record: Record, *names: str) -> list[Record]:
    """The rows of an API reply's page, or else the record itself."""
    for name in names:
        if isinstance(record.get(name), list):
            return [normalised(row) for row in parts(record, name)]
    return [record]


def normalised(row: Record) -> Record:
    return {normalise(key): value for key, value in row.items()}
