"""From a provider's file to bill lines, given the layouts that the provider has."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pyarrow as pa

from llm_ledger.ingest.bills.cells import BadLine, Cells, Spelling, column_key, flat
from llm_ledger.ingest.bills.lines import SCHEMA, Line
from llm_ledger.ingest.bills.replies import as_reply, has_more, results, shortfalls, unwrapped
from llm_ledger.ingest.formats.batches import to_batches
from llm_ledger.ingest.formats.records import RowProblem
from llm_ledger.ingest.formats.streams import zip_members
from llm_ledger.ingest.formats.tables import NoHeader, Row, table_rows
from llm_ledger.ingest.reader import Notice, Unreadable

_REFRESHED = "data_refreshed_at"


class Skipped(Exception):
    """A row is left out with a warning. The message says what kind of row it is, and why."""


@dataclass(frozen=True)
class Layout:
    """One export or API reply, known by its columns. `line` gives None for a row of no concern."""

    name: str
    columns: tuple[str, ...]
    line: Callable[[Cells], Line | None]

    def lacking(self, header: set[str]) -> list[str]:
        return [name for name in self.columns if column_key(name) not in header]


@dataclass(frozen=True)
class Exports:
    """A provider's layouts, in the order in which they are tried."""

    layouts: Sequence[Layout]
    # Reads a bucket of an API reply that has no results.
    empty_bucket: Callable[[Cells], Line] | None = None
    # The warning for a file whose rows are all of no concern.
    nothing_read: str | None = None

    def read(self, path: Path) -> Iterator[pa.RecordBatch | Notice]:
        skipped: Counter[str] = Counter()
        pages = count()
        for member in zip_members(path):
            yield from to_batches(self._lines(member, pages, skipped), SCHEMA)
        for detail, row_count in skipped.items():
            yield Notice("skipped_row", detail, row_count)

    def _lines(
        self, path: Path, pages: Iterator[int], skipped: Counter[str]
    ) -> Iterator[Line | Notice]:
        spelling = Spelling(
            lambda name: (flat(row).get(column_key(name)) for _, row in self._rows(path))
        )
        table_page = next(pages)
        has_rows = has_lines = False
        notices: list[Notice] = []
        for number, row in self._rows(path, notices.append):
            if isinstance(row, RowProblem):
                yield {"source_row": number, "problem": row.detail}
                continue
            if reply := as_reply(row):
                page, lines = next(pages), self._reply(reply, skipped)
                yield from shortfalls(reply)
            else:
                cells = Cells(unwrapped(row), spelling)
                page, lines = table_page, _try(self._line, cells, skipped)
            has_rows, has_lines = True, has_lines or bool(lines)
            for line in lines:
                yield line | {"source_row": number, "page": page}
        yield from notices
        if self.nothing_read and has_rows and not has_lines and not skipped:
            yield Notice("skipped_row", self.nothing_read)

    def _rows(
        self, path: Path, notify: Callable[[Notice], None] = lambda notice: None
    ) -> Iterator[tuple[int, Row | RowProblem]]:
        headers: list[set[str]] = []

        def is_header(names: list[str]) -> bool:
            headers.append(set(map(column_key, names)))
            return any(not layout.lacking(headers[-1]) for layout in self.layouts)

        try:
            yield from table_rows(path, is_header, notify=notify)
        except NoHeader:
            raise self._unknown(headers) from None

    def _reply(self, reply: Row, skipped: Counter[str]) -> list[Line]:
        """The lines of an API page."""
        spelling = Spelling(lambda _: ())
        skipped_before = skipped.total()
        lines = []
        for row, place, is_empty_bucket in results(reply):
            read = self.empty_bucket if is_empty_bucket and self.empty_bucket else self._line
            lines += [place | line for line in _try(read, Cells(row, spelling), skipped)]
        report = next(filter(None, (line.get("report") for line in lines)), None)
        if report is None and skipped.total() > skipped_before:
            # The empty buckets of a report in other units are no days without spend.
            return [line for line in lines if "problem" in line]
        ends = (line["ends_at"] for line in lines if "ends_at" in line and "is_reply" in line)
        shared = {
            "report": report,
            "next_page_at": max(ends, default=None) if has_more(reply) else None,
        }
        if (page := Cells(flat(reply), spelling)).text(_REFRESHED):
            shared |= _try(_refreshed_at, page, skipped)[0]
        return [shared | line for line in lines]

    def _line(self, cells: Cells) -> Line | None:
        for layout in self.layouts:
            if all(map(cells.has, layout.columns)):
                return layout.line(cells)
        raise self._unknown([set(cells.columns())])

    def _unknown(self, headers: Sequence[set[str]]) -> Unreadable:
        """Name what is missing from the layout that the file is most like."""
        found, layout = min(
            ((header, layout) for header in headers or [set()] for layout in self.layouts),
            key=lambda pair: len(pair[1].lacking(pair[0])) / len(pair[1].columns),
        )
        missing = ", ".join(layout.lacking(found))
        return Unreadable(
            f"it is no export that this folder takes. To be {layout.name}, it lacks {missing}."
            " Download it again, or put a table of your own in bills/"
        )


def _refreshed_at(reply: Cells) -> Line:
    return {"refreshed_at": reply.time(_REFRESHED)[0]}


def _try(read: Callable[[Cells], Line | None], cells: Cells, skipped: Counter[str]) -> list[Line]:
    try:
        line = read(cells)
    except BadLine as error:
        return [{"problem": str(error)}]
    except Skipped as reason:
        skipped[str(reason)] += 1
        return []
    return [line] if line else []
