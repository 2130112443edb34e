"""Tables whose columns the ledger names: from a file to typed fields, with each row's problem."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from llm_ledger.files.blocks import (
    Block,
    NoHeader,
    Request,
    as_list,
    header_names,
    is_empty_cell,
)
from llm_ledger.files.columns import TEXT, Kind, parse_column
from llm_ledger.files.streams import zip_members
from llm_ledger.files.tables import table_blocks
from llm_ledger.files.values import BadValue
from llm_ledger.readers import Unreadable

_TOTALS = {
    "total",
    "totals",
    "grand_total",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "合计",
    "总计",
    "小计",
}

Fields = dict[str, pa.Array]


@dataclass(frozen=True)
class Layout:
    """The fields of one kind of table."""

    fields: Mapping[str, Kind]
    # The file must have a column, and each row a value, for one field of each group.
    needs_columns: tuple[tuple[str, ...], ...]
    needs_values: tuple[tuple[str, ...], ...]
    # Where a row has a field under several names, its own name wins, then the first listed.
    other_names: Mapping[str, str] = field(default_factory=dict)
    # Gets the names of the columns that are not read, and raises if that would do harm.
    check_ignored: Callable[[list[str]], None] = lambda names: None
    is_exact: bool = True

    @cached_property
    def field_by_name(self) -> dict[str, str]:
        """Every normalised header that is read, best first. `userid` is `user_id`."""
        named = {name: name for name in self.fields} | dict(self.other_names)
        return named | {name.replace("_", ""): field for name, field in named.items()}

    def missing(self, names: Iterable[str]) -> list[str]:
        present = {self.field_by_name.get(name) for name in names}
        return [" or ".join(group) for group in self.needs_columns if present.isdisjoint(group)]

    def sources(self, names: Iterable[str]) -> list[tuple[str, str]]:
        """The names that are read, best first, each with its field."""
        present = set(names)
        return [(name, field) for name, field in self.field_by_name.items() if name in present]

    def read_record(self, record: Mapping[str, Any]) -> dict[str, Any]:
        """The fields that one record has a value for, and its `problem` if it has one."""
        fields: dict[str, Any] = {}
        for key, name in self._record_sources(tuple(record)):
            if name not in fields and not is_empty_cell(record[key]):
                try:
                    if (value := self.fields[name].parse(record[key], None)) is not None:
                        fields[name] = value
                except BadValue as error:
                    fields.setdefault("problem", f"{name}: {error}")
        return fields

    @cached_property
    def _record_sources(self) -> Callable[[tuple[str, ...]], list[tuple[str, str]]]:
        def sources(keys: tuple[str, ...]) -> list[tuple[str, str]]:
            key_by_name = dict(zip(header_names(keys), keys, strict=True))
            return [(key_by_name[name], field) for name, field in self.sources(key_by_name)]

        return lru_cache(maxsize=256)(sources)

    def read(self, path: Path) -> Iterator[Fields]:
        """`source_row`, `problem` and the fields that the file has, block by block."""
        rows_before = 0
        for member in zip_members(path):
            last_row = rows_before
            for fields in self._read_table(member):
                if rows_before:
                    fields["source_row"] = pc.add(fields["source_row"], rows_before)
                last_row = fields["source_row"][-1].as_py()
                yield fields
            rows_before = last_row

    def _read_table(self, path: Path) -> Iterator[Fields]:
        request = Request(
            lambda names: not self.missing(names), self.field_by_name.__contains__, self.is_exact
        )

        @cache
        def settle(name: str, decimal_mark: str | None) -> Any:
            blocks = table_blocks(path, request)
            columns = (block.columns[name] for block in blocks if name in block.columns)
            return self.fields[self.field_by_name[name]].settle(columns, decimal_mark)

        names: set[str] = set()
        try:
            for block in table_blocks(path, request):
                names.update(block.names)
                self.check_ignored([name for name in block.names if not request.wants(name)])
                fields = self._read_block(block, settle)
                if len(fields["source_row"]):
                    yield fields
        except NoHeader as error:
            raise self._lacking(min(error.rows, key=lambda row: len(self.missing(row)))) from None
        if names and self.missing(names):
            raise self._lacking(names)

    def _lacking(self, names: Iterable[str]) -> Unreadable:
        needed = ", ".join(" or ".join(group) for group in self.needs_columns)
        lacking = ", ".join(self.missing(names))
        return Unreadable(
            f"it has no column for {lacking}. Files in this folder need {needed}:"
            " add or rename the columns, or move the file to the folder for its format"
        )

    def _read_block(self, block: Block, settle: Callable[[str, str | None], Any]) -> Fields:
        fields: Fields = {}
        problems = [] if block.problems is None else [block.problems]
        for name, field_name in self.sources(block.columns):
            values, bad = parse_column(
                self.fields[field_name],
                block.columns[name],
                partial(settle, name, block.decimal_mark),
            )
            if bad is not None:
                bad = pc.binary_join_element_wise(name, bad, ": ")
            if (better := fields.get(field_name)) is not None:
                is_open = self._is_blank(field_name, better)
                values = pc.if_else(is_open, values, better)
                bad = None if bad is None else pc.if_else(is_open, bad, None)
            fields[field_name] = values
            if bad is not None:
                problems.append(bad)
        size = len(block.row_numbers)
        for group in self.needs_values:
            is_empty = pa.repeat(True, size)
            for name in fields.keys() & group:
                is_empty = pc.and_(is_empty, self._is_blank(name, fields[name]))
            if is_empty.true_count:
                problems.append(pc.if_else(is_empty, f"{' or '.join(group)}: is empty", None))
        fields["source_row"] = block.row_numbers
        if not problems:
            return fields
        fields["problem"] = pc.coalesce(*problems)
        is_data = self._is_data(block, fields["problem"].is_valid())
        return {name: values.filter(is_data) for name, values in fields.items()}

    def _is_blank(self, name: str, values: pa.Array) -> pa.Array:
        if self.fields[name] is not TEXT:
            return values.is_null()
        return pc.equal(pc.utf8_trim_whitespace(values), "").fill_null(True)

    def _is_data(self, block: Block, is_bad: pa.Array) -> pa.Array:
        """False for the unreadable rows that are only spaces, a total, or the header again."""
        bad = block.filter(is_bad)
        columns = {name: as_list(column) for name, column in bad.columns.items()}
        keys = [name for name in columns if self.field_by_name[name] in self.needs_values[0]]
        fillers = []
        for position, number in enumerate(bad.row_numbers.to_pylist()):
            cells = {name: column[position] for name, column in columns.items()}
            filled = {name: cell for name, cell in cells.items() if not is_empty_cell(cell)}
            words = dict(zip(filled, header_names(filled.values()), strict=True))
            is_spaces = not filled and any(cells.values())
            is_header = bool(filled) and all(word == name for name, word in words.items())
            is_total = not _TOTALS.isdisjoint(words.values()) and all(
                words[name] in _TOTALS for name in keys if name in words
            )
            if is_spaces or is_header or is_total:
                fillers.append(number)
        return pc.invert(pc.is_in(block.row_numbers, pa.array(fillers, pa.int64())))
