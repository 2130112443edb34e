"""A stretch of a table, column by column: what every format is read into."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from llm_ledger.ingest.formats.records import RowProblem
from llm_ledger.ingest.privacy import is_quotable
from llm_ledger.ingest.reader import Notice, Unreadable

BLOCK_ROWS = 32_768
TITLE_ROWS = 100
MAX_COLUMNS = 16_384  # as in Excel
MAX_HEADER_BYTES = 2**20
HEADER_TOO_LARGE = (
    f"its header is larger than {MAX_HEADER_BYTES // 2**20} MiB, or has more than"
    f" {MAX_COLUMNS:,} columns: export it again, a row for each record and with fewer columns"
)
_LONGEST_NAME = 200
_LONGEST_SHOWN = 64

# What a spreadsheet's row of sums is labelled.
TOTALS = {
    *("total", "totals", "grand_total", "subtotal", "sum", "summe", "gesamt"),
    *("合计", "总计", "小计"),
}

# Rows that are Python objects take far more room than Arrow's.
_PYTHON_BLOCK_ROWS = 20_000

# An Arrow array, or a list where the values are of mixed types.
Column = Any
Row = dict[str, Any]


@dataclass(frozen=True)
class Request:
    """What a caller wants of a table. The tests get normalised names."""

    is_header: Callable[[list[str]], bool]
    wants: Callable[[str], bool]
    # Whether its fractions may need more than the 15 digits of a float.
    is_amount: Callable[[str], bool] = bool
    # Whether a column is to be looked into, wanted or not. Its cells may come as JSON text.
    looks_into: Callable[[str], bool] = lambda name: False
    # Is told of rows that are left out on purpose.
    notify: Callable[[Notice], None] = lambda notice: None

    def takes(self, name: str) -> bool:
        return self.wants(name) or self.looks_into(name)


@dataclass(frozen=True)
class Block:
    """Rows that are not empty. One with a problem has no values."""

    names: list[str]
    row_numbers: pa.Array
    columns: dict[str, Column]
    problems: pa.Array | None = None
    # The mark that the format suggests, for a column of amounts that does not show its own.
    decimal_mark: str | None = "."

    def filter(self, keep: pa.Array) -> "Block":
        if keep.false_count == 0:
            return self
        positions = pc.indices_nonzero(keep)
        columns = {
            name: [column[position] for position in positions.to_pylist()]
            if isinstance(column, list)
            else column.take(positions)
            for name, column in self.columns.items()
        }
        problems = None if self.problems is None else self.problems.take(positions)
        return Block(
            self.names, self.row_numbers.take(positions), columns, problems, self.decimal_mark
        )


class NoHeader(Unreadable):
    """No row is the header that was asked for.

    `rows` are the normalised rows that were tried, and `names` is the fullest. They may be content,
    so they serve to tell which columns are lacking, and are never quoted.

    `part` names a sheet or an array, where the rest of the file has the header.
    """

    def __init__(self, rows: list[list[str]], part: str = "it", way_out: str = "") -> None:
        super().__init__(f"{part} does not have the columns that files in this folder have")
        self.part, self.way_out = part, way_out
        self.rows = rows
        self.names = max(rows, key=lambda row: sum(map(bool, row)), default=[])


@lru_cache(maxsize=4096)
def normalise(header: object) -> str:
    """`Input Tokens`, `input-tokens` and `InputTokens` are all `input_tokens`."""
    text = unicodedata.normalize("NFKC", "" if header is None else str(header))
    text = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", text)
    return re.sub(r"[\W_]+", "_", text).strip("_").lower()


def header_names(cells: Iterable[object]) -> list[str]:
    """Normalised, except that a cell too long to be a name is not worked through."""
    return [normalise(str(cell)[:_LONGEST_NAME]) if cell is not None else "" for cell in cells]


def is_too_large(header: Collection[str]) -> bool:
    return len(header) > MAX_COLUMNS or sum(map(len, header)) > MAX_HEADER_BYTES


def check_header_size(header: Collection[str]) -> None:
    if is_too_large(header):
        raise Unreadable(HEADER_TOO_LARGE)


def shown(name: str) -> str:
    """A column's name or a key, for a message. A logger may have put content in its place."""
    is_name = len(name) <= _LONGEST_SHOWN and name.count("_") < 10 and is_quotable(name)
    return name if is_name else f"(a name of {len(name)} characters)"


def wanted_positions(names: list[str], request: Request) -> dict[str, int]:
    positions: dict[str, int] = {}
    for position, name in enumerate(names):
        is_twin = name and request.takes(name) and positions.setdefault(name, position) != position
        if is_twin and request.wants(name):
            raise Unreadable(f"it has two columns named {shown(name)}: remove or rename one")
    return positions


def as_list(column: Column) -> list[Any]:
    return column if isinstance(column, list) else column.to_pylist()


def as_column(values: list[Any]) -> Column:
    """Arrow would coerce mixed types, so only plain text and plain integers become arrays."""
    types = set(map(type, values)) - {type(None)}
    if types <= {str}:
        return pa.array(values, pa.string())
    if types == {int} and max(abs(value or 0) for value in values) < 2**63:
        return pa.array(values, pa.int64())
    return values


def may_hold(texts: pa.Array, *marks: bytes) -> bool:
    """False if no text has any of the marks. Many times faster than a search value by value."""
    data = texts.buffers()[2]
    content = b"" if data is None else data.to_pybytes()
    return any(mark in content for mark in marks)


def is_empty_cell(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def any_valid(columns: Iterable[pa.Array]) -> pa.Array:
    return reduce(pc.or_, (column.is_valid() for column in columns))


def rows_to_blocks(
    rows: Iterator[tuple[int, Row | RowProblem]], names: Iterable[str], decimal_mark: str | None
) -> Iterator[Block]:
    """`names` is read after each block's rows, since the keys of JSON show up as it is read."""
    while held := list(islice(rows, _PYTHON_BLOCK_ROWS)):
        values = [{} if isinstance(row, RowProblem) else row for _, row in held]
        problems = [row.detail if isinstance(row, RowProblem) else None for _, row in held]
        present = set[str]().union(*values)
        yield Block(
            list(names),
            pa.array([number for number, _ in held], pa.int64()),
            {
                name: as_column([row.get(name) for row in values])
                for name in names
                if name in present
            },
            pa.array(problems, pa.string()) if any(problems) else None,
            decimal_mark,
        )
