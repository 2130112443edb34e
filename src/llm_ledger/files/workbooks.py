"""Excel workbooks: every visible sheet that has the header."""

import warnings
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import openpyxl
from openpyxl.styles.numbers import is_datetime

from llm_ledger.files.blocks import (
    TITLE_ROWS,
    Block,
    NoHeader,
    Request,
    cells_to_rows,
    header_names,
    rows_to_blocks,
)
from llm_ledger.files.streams import open_seekable
from llm_ledger.readers import Unreadable

# It warns of every style and extension that it would not save again.
warnings.filterwarnings("ignore", module="openpyxl")


def workbook_blocks(path: Path, request: Request) -> Iterator[Block]:
    with open_seekable(path) as file:
        try:
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
            sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            yield from _blocks(sheets, request)
        except (zipfile.BadZipFile, zlib.error, KeyError, ParseError):
            raise Unreadable("it is damaged, or no xlsx workbook: save it as xlsx or CSV") from None


def _blocks(sheets: list[Any], request: Request) -> Iterator[Block]:
    row_number = 0

    def numbered(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
        """Numbers go on from sheet to sheet, so that each names one row of the file."""
        nonlocal row_number
        # Some programs state a sheet's size wrongly, and rows past it would be left out.
        sheet.reset_dimensions()
        for cells in sheet.iter_rows():
            row_number += 1
            yield row_number, [_value(cell) for cell in cells]

    tried = []
    is_found = False
    for sheet in sheets:
        rows_before = row_number
        rows = numbered(sheet)
        for _, cells in islice(rows, TITLE_ROWS + 1):
            names = header_names(cells)
            if request.is_header(names):
                is_found = True
                yield from rows_to_blocks(cells_to_rows(rows, names, request), names, ".")
                break
            tried.append(names)
        else:
            row_number = rows_before
    if not is_found and any(map(any, tried)):
        raise NoHeader(tried)


def _value(cell: Any) -> Any:
    """Only its format tells a day from that day's midnight."""
    value = cell.value
    is_midnight = isinstance(value, datetime) and value.time() == time()
    if is_midnight and is_datetime(cell.number_format.lower()) == "date":
        return value.date()
    return value
