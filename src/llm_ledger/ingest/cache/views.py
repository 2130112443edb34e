"""The SQL that presents many Parquet files as one table of a shape."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from llm_ledger.ingest.cache.index import Entry
from llm_ledger.ingest.sql import file_literal, identifier, literal
from llm_ledger.schema import AMOUNT, CALLS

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
    """One file of rows. `name` is that of its source, unless each row names its own."""

    path: Path
    entry: Entry
    name: str | None
    sources: tuple[str, ...]
    # The high bits of its rows' keys.
    number: int = 0

    @property
    def folder(self) -> str:
        return self.sources[0].partition("/")[0].lower()


def _scan(parts: list[Part]) -> str:
    paths = ", ".join(file_literal(part.path) for part in parts)
    return f"read_parquet([{paths}], hive_partitioning = false)"


def _by_file(values: Iterable[str]) -> str:
    return f"[{', '.join(values)}][cast(file_index as bigint) + 1]"


def _source_file(parts: list[Part]) -> str:
    if parts[0].name is None:
        return "source_file"
    return _by_file(literal(str(part.name)) for part in parts)


def select_all(parts: list[Part], shape: pa.Schema) -> str:
    """One scan for each set of files that the same expressions can read."""
    groups: dict[object, list[Part]] = defaultdict(list)
    for part in parts:
        in_place = part.entry.in_place
        likeness = (
            (in_place.types, *in_place.columns.items()) if in_place else part.entry.only_clock
        )
        groups[likeness, part.name is None, part.folder].append(part)
    selects = []
    for group in groups.values():
        first_keys = _by_file(str(part.number << _ROW_BITS) for part in group)
        columns = _columns(group) | {
            "source_file": _source_file(group),
            "log_folder": literal(group[0].folder),
            "row_key": f"{first_keys} + file_row_number",
        }
        selects.append(f"{_select(columns, shape)}\nfrom {_scan(group)}")
    return "\nunion all\n".join(selects) or f"{_select({}, shape)}\nwhere false"


def select_stored(parts: list[Part]) -> str:
    """Every column of one reader's files, those that only its `combine` needs among them."""
    named = [part for part in parts if part.name is not None]
    packs = [part for part in parts if part.name is None]
    return " union all by name ".join(
        f"select {_source_file(group)} as source_file, columns(lambda name: name != 'source_file')"
        f" from {_scan(group)}"
        for group in (named, packs)
        if group
    )


def _columns(group: list[Part]) -> dict[str, str]:
    first = group[0].entry
    if first.in_place:
        return first.in_place.columns
    filled = set[str]().union(*(part.entry.filled_columns for part in group))
    constants = {"clock": literal(first.only_clock)} if first.only_clock else {}
    return {name: identifier(name) for name in filled} | constants


def _select(columns: dict[str, str], shape: pa.Schema) -> str:
    """A column that no file has is a constant, which costs a query nothing."""
    fields = [pa.field("source_file", pa.string()), *shape]
    if shape is CALLS:
        fields += [pa.field("log_folder", pa.string()), pa.field("row_key", pa.int64())]
    return "select\n" + ",\n".join(
        f"    cast({columns.get(field.name, 'null')} as {_SQL_TYPES[field.type]})"
        f" as {identifier(field.name)}"
        for field in fields
    )
