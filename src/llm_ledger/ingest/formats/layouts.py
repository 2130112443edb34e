"""Tables whose columns the ledger names: from a file to typed fields, with each row's problem."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from llm_ledger.ingest.formats.blocks import (
    TOTALS,
    Block,
    Column,
    NoHeader,
    Request,
    as_list,
    header_names,
    is_empty_cell,
)
from llm_ledger.ingest.formats.columns import MONEY, TEXT, Kind, parse_column
from llm_ledger.ingest.formats.row_checks import other_currencies
from llm_ledger.ingest.formats.streams import zip_members
from llm_ledger.ingest.formats.tables import table_blocks
from llm_ledger.ingest.formats.values import BadValue, check_currency
from llm_ledger.ingest.reader import Notice, Unreadable

Fields = dict[str, pa.Array]
# Columns as the file has them, by normalised name.
Cells = dict[str, Column]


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
    # The columns whose cells `read_with_cells` gives too. It does not matter whether they are read.
    looks_into: Callable[[str], bool] = lambda name: False
    # Each gives the problem of the rows that it finds fault with.
    row_checks: tuple[Callable[[Fields], pa.Array | None], ...] = ()
    # Of its amounts, unless it has the field `currency`.
    currency: str = "USD"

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
                        if self.fields[name] is MONEY:
                            check_currency(record[key], self.currency)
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

    def read(
        self, path: Path, notify: Callable[[Notice], None] = lambda notice: None
    ) -> Iterator[Fields]:
        """`source_row`, `problem` and the fields that the file has, block by block."""
        return (fields for fields, _ in self.read_with_cells(path, notify))

    def batches(
        self, path: Path, to_columns: Callable[[Fields], Fields] = dict
    ) -> Iterator[pa.RecordBatch | Notice]:
        """What a reader yields, given how fields become the columns of its shape."""
        notices: list[Notice] = []
        for fields in self.read(path, notices.append):
            yield pa.record_batch(to_columns(fields))
        yield from notices

    def read_with_cells(
        self, path: Path, notify: Callable[[Notice], None]
    ) -> Iterator[tuple[Fields, Cells]]:
        rows_before = 0
        for member in zip_members(path):
            last_row = rows_before
            try:
                for fields, cells in self._read_table(member, notify):
                    if rows_before:
                        fields["source_row"] = pc.add(fields["source_row"], rows_before)
                    last_row = fields["source_row"][-1].as_py()
                    yield fields, cells
            except Unreadable as error:
                if member == path:
                    raise
                raise Unreadable(f"{member.name} in the zip: {error}") from None
            rows_before = last_row

    def _read_table(
        self, path: Path, notify: Callable[[Notice], None]
    ) -> Iterator[tuple[Fields, Cells]]:
        request = Request(
            lambda names: not self.missing(names),
            self.field_by_name.__contains__,
            lambda name: self.fields[self.field_by_name[name]] is MONEY,
            self.looks_into,
        )

        @cache
        def settle(name: str, decimal_mark: str | None) -> Any:
            blocks = table_blocks(path, request)
            columns = (block.columns[name] for block in blocks if name in block.columns)
            return self.fields[self.field_by_name[name]].settle(columns, decimal_mark)

        names: set[str] = set()
        try:
            for block in table_blocks(path, replace(request, notify=notify)):
                names.update(block.names)
                self.check_ignored([name for name in block.names if not request.wants(name)])
                fields, cells = self._read_block(block, settle)
                if len(fields["source_row"]):
                    yield fields, cells
        except NoHeader as error:
            likeliest = min(error.rows, key=lambda row: len(self.missing(row)), default=[])
            raise self._lacking(likeliest, error.part, error.way_out) from None
        if names and self.missing(names):
            raise self._lacking(names)

    def _lacking(self, names: Iterable[str], part: str = "it", way_out: str = "") -> Unreadable:
        needed = ", ".join(" or ".join(group) for group in self.needs_columns)
        way_out = way_out or "move the file to the folder for its format"
        lacking = ", ".join(self.missing(names))
        return Unreadable(
            f"{part} has no column for {lacking}. Files in this folder need {needed}:"
            f" add or rename the columns, or {way_out}"
        )

    def _read_block(
        self, block: Block, settle: Callable[[str, str | None], Any]
    ) -> tuple[Fields, Cells]:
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
        problems += self._contradictions(block, fields)
        fields["source_row"] = block.row_numbers
        if not problems:
            return fields, self._cells(block)
        fields["problem"] = pc.coalesce(*problems)
        is_data = self._is_data(block, fields["problem"].is_valid())
        fields = {name: values.filter(is_data) for name, values in fields.items()}
        return fields, self._cells(block.filter(is_data))

    def _cells(self, block: Block) -> Cells:
        return {name: column for name, column in block.columns.items() if self.looks_into(name)}

    def _contradictions(self, block: Block, fields: Fields) -> list[pa.Array]:
        found = []
        currency = fields.get("currency") if "currency" in self.fields else self.currency
        for name, field_name in self.sources(block.columns):
            if self.fields[field_name] is MONEY and currency is not None:
                bad = other_currencies(block.columns[name], currency)
                found.append(None if bad is None else pc.binary_join_element_wise(name, bad, ": "))
        found += [check(fields) for check in self.row_checks]
        return [bad for bad in found if bad is not None and bad.null_count < len(bad)]

    def _is_blank(self, name: str, values: pa.Array) -> pa.Array:
        if self.fields[name] is not TEXT:
            return values.is_null()
        return pc.equal(pc.utf8_trim_whitespace(values), "").fill_null(True)

    def _is_data(self, block: Block, is_bad: pa.Array) -> pa.Array:
        """False for the unreadable rows that are only spaces, a total, or the header again."""
        bad = block.filter(is_bad)
        columns = {name: as_list(bad.columns[name]) for name, _ in self.sources(bad.columns)}
        keys = [name for name in columns if self.field_by_name[name] in self.needs_values[0]]
        fillers = []
        for position, number in enumerate(bad.row_numbers.to_pylist()):
            cells = {name: column[position] for name, column in columns.items()}
            filled = {name: cell for name, cell in cells.items() if not is_empty_cell(cell)}
            words = dict(zip(filled, header_names(filled.values()), strict=True))
            is_spaces = not filled and any(cells.values())
            is_header = bool(filled) and all(word == name for name, word in words.items())
            is_total = not TOTALS.isdisjoint(words.values()) and all(
                words[name] in TOTALS for name in keys if name in words
            )
            if is_spaces or is_header or is_total:
                fillers.append(number)
        return pc.invert(pc.is_in(block.row_numbers, pa.array(fillers, pa.int64())))
