"""The values in a workbook's cells."""

import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from functools import cached_property
from itertools import islice
from typing import IO, Any

import openpyxl
from openpyxl.styles.numbers import is_datetime

# Stands for a formula that was written by a program, and that no spreadsheet has worked out.
UNSAVED = "=(no saved value)"


class Workbook:
    """openpyxl shows either formulas or their values, so a sheet that has any is read twice."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.sheets: list[Any] = openpyxl.load_workbook(file, read_only=True).worksheets

    def rows(self, sheet: Any) -> Iterator[list[Any]]:
        saved_rows, saved_count = None, 0
        for number, cells in enumerate(_cells(sheet), 1):
            if not any(cell.data_type == "f" for cell in cells):
                yield list(map(_value, cells))
                continue
            saved_rows = saved_rows or _cells(self._saved[sheet.title])
            saved = next(islice(saved_rows, number - saved_count - 1, None))
            saved_count = number
            yield [
                UNSAVED if cell.data_type == "f" and self._is_unsaved(result) else _value(result)
                for cell, result in zip(cells, saved, strict=True)
            ]

    @cached_property
    def _saved(self) -> Any:
        return openpyxl.load_workbook(self._file, read_only=True, data_only=True)

    @cached_property
    def _awaits_calculation(self) -> bool:
        """openpyxl's own flag is on even where the file does not set it."""
        settings = zipfile.ZipFile(self._file).read("xl/workbook.xml")
        return bool(re.search(rb'fullCalcOnLoad="(1|true)"', settings))

    def _is_unsaved(self, result: Any) -> bool:
        if result.value is None:
            return bool(result.data_type != "str")  # the type of a formula that gave ""
        # XlsxWriter saves 0 for every formula, and asks the spreadsheet to work them out.
        return bool(result.value == 0 and result.data_type == "n" and self._awaits_calculation)


def _cells(sheet: Any) -> Iterator[Any]:
    # Some programs state a sheet's size wrongly, and rows past it would be left out.
    sheet.reset_dimensions()
    return iter(sheet.iter_rows())


def _value(cell: Any) -> Any:
    """Only its format tells a day from that day's midnight."""
    value = cell.value
    is_midnight = isinstance(value, datetime) and value.time() == time()
    if is_midnight and is_datetime(cell.number_format.lower()) == "date":
        return value.date()
    return value
