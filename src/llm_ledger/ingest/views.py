"""The SQL that presents many Parquet files as one table of a shape."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from llm_ledger.files.sql import file_literal, identifier, literal
from llm_ledger.ingest.cache import Entry
from llm_ledger.shapes import AMOUNT

_SQL_TYPES = {
    pa.string(): "varchar",
    pa.int64(): "bigint",
    pa.bool_(): "boolean",
    pa.date32(): "date",
    pa.timestamp("us"): "timestamp",
    AMOUNT: f"decimal({AMOUNT.precision}, {AMOUNT.scale})",
}
# A row's key is its file's number, then its own in this many bits.
_ROW_BITS = 36


@dataclass(frozen=True)
class Part:
    """One Parquet file. `name` is that of its source, unless each row names its own."""

    path: Path
    entry: Entry
    name: str | None


def scan(parts: list[Part]) -> str:
    paths = ", ".join(file_literal(part.path) for part in parts)
    return f"read_parquet([{paths}], hive_partitioning = false)"


def source_file(parts: list[Part]) -> str:
    if parts[0].name is None:
        return "source_file"
    names = ", ".join(literal(str(part.name)) for part in parts)
    return f"[{names}][cast(file_index as bigint) + 1]"


def select_all(parts: list[Part], shape: pa.Schema, *, with_key: bool) -> str:
    """One scan for each set of files that the same expressions can read."""
    groups: dict[object, list[Part]] = defaultdict(list)
    for part in parts:
        in_place = part.entry.in_place
        likeness = (
            (in_place.types, *in_place.columns.items()) if in_place else part.entry.only_clock
        )
        groups[likeness, part.name is None].append(part)
    selects = []
    files_before = 0
    for group in groups.values():
        file_number = f"cast(file_index as bigint) + {files_before}"
        columns = _columns(group) | {
            "source_file": source_file(group),
            "row_key": f"({file_number}) * {2**_ROW_BITS} + file_row_number",
        }
        selects.append(f"{_select(columns, shape, with_key)}\nfrom {scan(group)}")
        files_before += len(group)
    return "\nunion all\n".join(selects) or f"{_select({}, shape, with_key)}\nwhere false"


def _columns(group: list[Part]) -> dict[str, str]:
    first = group[0].entry
    if first.in_place:
        return first.in_place.columns
    filled = set[str]().union(*(part.entry.filled_columns for part in group))
    constants = {"clock": literal(first.only_clock)} if first.only_clock else {}
    return {name: identifier(name) for name in filled} | constants


def _select(columns: dict[str, str], shape: pa.Schema, with_key: bool) -> str:
    """A column that no file has is a constant, which costs a query nothing."""
    fields = [pa.field("source_file", pa.string()), *shape]
    if with_key:
        fields.append(pa.field("row_key", pa.int64()))
    return "select\n" + ",\n".join(
        f"    cast({columns.get(field.name, 'null')} as {_SQL_TYPES[field.type]})"
        f" as {identifier(field.name)}"
        for field in fields
    )
