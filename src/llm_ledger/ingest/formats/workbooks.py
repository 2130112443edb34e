"""Excel workbooks: every visible sheet that has the header."""

import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from llm_ledger.ingest.formats.blocks import (
    HEADER_TOO_LARGE,
    MAX_COLUMNS,
    MAX_HEADER_BYTES,
    TITLE_ROWS,
    TOTALS,
    Block,
    NoHeader,
    Request,
    Row,
    check_header_size,
    header_names,
    is_empty_cell,
    rows_to_blocks,
    shown,
    wanted_positions,
)
from llm_ledger.ingest.formats.records import RowProblem
from llm_ledger.ingest.formats.sheets import UNSAVED, Workbook
from llm_ledger.ingest.formats.strays import holds_records, is_summary
from llm_ledger.ingest.formats.streams import open_seekable
from llm_ledger.ingest.reader import Notice, Unreadable

# It warns of every style and extension that it would not save again.
warnings.filterwarnings("ignore", module="openpyxl")

_Rows = Iterator[tuple[int, list[Any]]]


def workbook_blocks(path: Path, request: Request) -> Iterator[Block]:
    with open_seekable(path) as file:
        try:
            _check_width(zipfile.ZipFile(file))
            yield from _blocks(Workbook(file), request)
        except (zipfile.BadZipFile, zlib.error, KeyError, ParseError):
            raise Unreadable("it is damaged, or no xlsx workbook: save it as xlsx or CSV") from None


def _check_width(archive: zipfile.ZipFile) -> None:
    """openpyxl takes in a whole row before it shows any of it."""
    for name in archive.namelist():
        if re.search(r"worksheets/[^/]+\.xml$", name):
            with archive.open(name) as sheet:
                first_row = sheet.read(4 * MAX_HEADER_BYTES).partition(b"</row>")[0]
            if first_row.count(b"<c ") > MAX_COLUMNS:
                raise Unreadable(HEADER_TOO_LARGE)


def _blocks(workbook: Workbook, request: Request) -> Iterator[Block]:
    row_number = 0

    def numbered(sheet: Any) -> _Rows:
        """Numbers go on from sheet to sheet, so that each names one row of the file."""
        nonlocal row_number
        for cells in workbook.rows(sheet):
            row_number += 1
            if not all(map(is_empty_cell, cells)):
                yield row_number, cells

    header: set[str] = set()
    headless: dict[str, list[list[Any]]] = {}
    for sheet in workbook.sheets:
        rows_before = row_number
        rows = numbered(sheet)
        names, above = _find_header(rows, request)
        is_visible = sheet.sheet_state == "visible"
        if names and is_visible:
            header.update(filter(request.wants, names))
            yield from rows_to_blocks(_records(rows, names, request), names, ".")
            continue
        if names and (row_count := sum(1 for _ in rows)):
            detail = (
                f"{_named(sheet.title)} is hidden, so its rows are left out: unhide or delete it"
            )
            request.notify(Notice("skipped_row", detail, row_count))
        elif is_visible and above:
            headless[sheet.title] = above
        row_number = rows_before
    if headless and not header:
        raise NoHeader([header_names(row) for above in headless.values() for row in above])
    for title, above in headless.items():
        if holds_records(above, header) and not is_summary(title, above, header):
            raise NoHeader(list(map(header_names, above)), _named(title), "hide the sheet")


def _named(title: str) -> str:
    return f"the sheet `{shown(title)}`"


def _find_header(rows: _Rows, request: Request) -> tuple[list[str], list[list[Any]]]:
    """The header's names, if there is one, and the rows that were tried before it."""
    above: list[list[Any]] = []
    for _, cells in islice(rows, TITLE_ROWS + 1):
        check_header_size([cell if isinstance(cell, str) else "" for cell in cells])
        if request.is_header(names := header_names(cells)):
            return names, above
        above.append(cells)
    return [], above


def _records(
    rows: _Rows, names: list[str], request: Request
) -> Iterator[tuple[int, Row | RowProblem]]:
    positions = wanted_positions(names, request)
    for number, cells in rows:
        cells += [None] * (len(names) - len(cells))
        row = {name: None if cells[at] == "" else cells[at] for name, at in positions.items()}
        yield number, _saved(row)


def _saved(row: Row) -> Row | RowProblem:
    """A total is passed on as it is, since it is skipped whatever its formulas give."""
    if UNSAVED not in row.values() or not TOTALS.isdisjoint(header_names(row.values())):
        return row
    name = next(name for name, value in row.items() if value == UNSAVED)
    return RowProblem(
        f"{name[:60]}: is a formula with no saved value: have a spreadsheet recalculate and save it"
    )
