"""From a provider's file to bill lines, given the layouts that the provider has."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pyarrow as pa

from llm_ledger.files.batches import to_batches
from llm_ledger.files.records import RowProblem
from llm_ledger.files.streams import zip_members
from llm_ledger.files.tables import NoHeader, Row, table_rows
from llm_ledger.provider_bills.cells import BadLine, Cells, Spelling, column_key, flat
from llm_ledger.provider_bills.lines import SCHEMA, Line
from llm_ledger.readers import Notice, Unreadable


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

    def read(self, path: Path) -> Iterator[pa.RecordBatch | Notice]:
        skipped: Counter[str] = Counter()
        pages = count()
        for member in zip_members(path):
            yield from to_batches(self._lines(member, pages, skipped), SCHEMA)
        for detail, row_count in skipped.items():
            yield Notice("skipped_row", detail, row_count)

    def _lines(self, path: Path, pages: Iterator[int], skipped: Counter[str]) -> Iterator[Line]:
        spelling = Spelling(
            lambda name: (flat(row).get(column_key(name)) for _, row in self._rows(path))
        )
        table_page = next(pages)
        for number, row in self._rows(path):
            if isinstance(row, RowProblem):
                yield {"source_row": number, "problem": row.detail}
                continue
            if isinstance(row.get("data"), list):
                page, lines = next(pages), self._reply(row, skipped)
            else:
                page, lines = table_page, _try(self._line, Cells(flat(row), spelling), skipped)
            for line in lines:
                yield line | {"source_row": number, "page": page}

    def _rows(self, path: Path) -> Iterator[tuple[int, Row | RowProblem]]:
        headers: list[set[str]] = []

        def is_header(names: list[str]) -> bool:
            headers.append(set(map(column_key, names)))
            return any(not layout.lacking(headers[-1]) for layout in self.layouts)

        try:
            yield from table_rows(path, is_header)
        except NoHeader:
            raise self._unknown(headers) from None

    def _reply(self, reply: Row, skipped: Counter[str]) -> list[Line]:
        """The lines of an API page: a list of time buckets, each with a list of results."""
        spelling = Spelling(lambda _: ())
        lines = []
        for bucket in reply["data"]:
            results = bucket.get("results") if isinstance(bucket, dict) else None
            times = flat(bucket)
            if results == [] and self.empty_bucket:
                lines += _try(self.empty_bucket, Cells(times, spelling), skipped)
                continue
            for result in results if isinstance(results, list) else [{}]:
                lines += _try(self._line, Cells(flat(result) | times, spelling), skipped)
        report = next(filter(None, (line.get("report") for line in lines)), None)
        end = max((line["ends_at"] for line in lines if "ends_at" in line), default=None)
        next_page_at = end if reply.get("has_more") is True else None
        shared = {"report": report, "is_reply": True, "next_page_at": next_page_at}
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


def _try(read: Callable[[Cells], Line | None], cells: Cells, skipped: Counter[str]) -> list[Line]:
    try:
        line = read(cells)
    except BadLine as error:
        return [{"problem": str(error)}]
    except Skipped as reason:
        skipped[str(reason)] += 1
        return []
    return [line] if line else []
