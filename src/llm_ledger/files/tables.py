"""The rows of a table in any format, as dicts by normalised header."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
import pyarrow.parquet as pq

from llm_ledger.files.records import RowProblem, json_records
from llm_ledger.files.streams import MAX_ROW_BYTES, open_bytes
from llm_ledger.readers import Unreadable

Row = dict[str, Any]


class NoHeader(Unreadable):
    """No row is the header that was asked for. `names` are those of the likeliest one."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__("it does not have the columns that files in this folder have")
        self.names = list(names)


@lru_cache(maxsize=4096)
def normalise(header: object) -> str:
    """`Input Tokens`, `input-tokens` and `InputTokens` are all `input_tokens`."""
    text = unicodedata.normalize("NFKC", "" if header is None else str(header))
    text = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", text)
    return re.sub(r"[\W_]+", "_", text).strip("_").lower()


def table_format(path: Path) -> str:
    """`parquet`, `xlsx`, `json` or `csv`, by the file's first bytes."""
    with open_bytes(path) as stream:
        head = stream.peek()
    if head.startswith(b"PAR1"):
        return "parquet"
    if head.startswith(b"PK\x03\x04"):
        return "xlsx"
    return "json" if re.match(rb'\s*(\{|\[\s*([\[\]{"]|$))', head) else "csv"


def table_rows(
    path: Path, is_header: Callable[[list[str]], bool]
) -> Iterator[tuple[int, Row | RowProblem]]:
    """Each row that is not empty, with its number. An empty cell is None.

    `is_header` gets normalised names. Rows above the header are skipped, and `NoHeader` is raised
    if there is none. JSON has no header: its records come as they are, with keys normalised.
    """
    kind = table_format(path)
    if kind == "json":
        for number, record in json_records(path, exact=True):
            if not isinstance(record, RowProblem):
                record = {normalise(key): value for key, value in record.items()}
            yield number, record
    elif kind == "parquet":
        table = pq.read_table(path)
        yield from _under_header(
            [table.column_names, *zip(*table.to_pydict().values(), strict=True)], is_header
        )
    elif kind == "xlsx":
        with path.open("rb") as file:
            sheet = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets[0]
            yield from _under_header(sheet.iter_rows(values_only=True), is_header)
    else:
        csv.field_size_limit(MAX_ROW_BYTES)
        for delimiter in ",;\t|":
            with open_bytes(path) as stream:
                text = io.TextIOWrapper(stream, "utf-8", newline="")
                try:
                    yield from _under_header(csv.reader(text, delimiter=delimiter), is_header)
                    return
                except NoHeader:
                    if delimiter == "|":
                        raise


def _under_header(
    rows: Iterable[Sequence[Any]], is_header: Callable[[list[str]], bool]
) -> Iterator[tuple[int, Row | RowProblem]]:
    numbered = enumerate(rows, 1)
    for _, cells in islice(numbered, 50):
        if is_header(names := [normalise(cell) for cell in cells]):
            break
    else:
        raise NoHeader([])
    for number, cells in numbered:
        values = [None if cell == "" else cell for cell in cells]
        if any(value is not None for value in values[len(names) :]):
            yield number, RowProblem("the row has more fields than the header")
        elif any(value is not None for value in values):
            yield number, dict.fromkeys(names) | dict(zip(names, values, strict=False))
