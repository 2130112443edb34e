"""A table in any format, by normalised header."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from llm_ledger.ingest.formats.blocks import Block, NoHeader, Request, Row, as_list, normalise
from llm_ledger.ingest.formats.delimited import delimited_blocks
from llm_ledger.ingest.formats.json_tables import check_first_keys, json_blocks
from llm_ledger.ingest.formats.parquet import parquet_blocks
from llm_ledger.ingest.formats.records import RowProblem, json_records
from llm_ledger.ingest.formats.streams import NOT_UTF8, open_bytes
from llm_ledger.ingest.reader import Notice, Unreadable

__all__ = ["NoHeader", "Row", "normalise", "table_blocks", "table_format", "table_rows"]


def table_format(path: Path) -> str:
    """`parquet`, `xlsx`, `json` or `csv`, by the file's first bytes."""
    with open_bytes(path) as stream:
        head = stream.peek()
    if head.startswith(b"PAR1"):
        return "parquet"
    if head.startswith(b"PK\x03\x04"):
        return "xlsx"
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("it is an xls workbook, or has a password: save it as plain xlsx or CSV")
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise Unreadable(NOT_UTF8)
    if head.startswith(b"%PDF") or b"\0" in head[:16]:
        raise Unreadable("it is not CSV or JSON in UTF-8, Parquet or xlsx: convert or remove it")
    is_json = re.match(rb'\s*(\{|\[\s*([\[\]{"]|$))', head)
    return "json" if is_json or {".jsonl", ".ndjson"} & set(path.suffixes[-2:]) else "csv"


def table_blocks(path: Path, request: Request) -> Iterator[Block]:
    """The rows under the header, or `NoHeader`. JSON has none: its keys come as they are met."""
    kind = table_format(path)
    if kind == "xlsx":
        # Importing openpyxl would add a tenth of a second to every build.
        from llm_ledger.ingest.formats.workbooks import workbook_blocks

        return workbook_blocks(path, request)
    readers = {"csv": delimited_blocks, "json": json_blocks, "parquet": parquet_blocks}
    return readers[kind](path, request)


def table_rows(
    path: Path,
    is_header: Callable[[list[str]], bool],
    wants: Callable[[str], bool] = bool,
    notify: Callable[[Notice], None] = lambda notice: None,
) -> Iterator[tuple[int, Row | RowProblem]]:
    """Each row that is not empty, with its number. An empty cell is None.

    `is_header` and `wants` get normalised names. Rows above the header are skipped, and `NoHeader`
    is raised if there is none. JSON records come whole, with their keys normalised. `notify` is
    told of a hidden sheet that has the header.
    """
    if table_format(path) == "json":
        check_first_keys(path)
        for number, record in json_records(path, exact=True):
            if not isinstance(record, RowProblem):
                record = {normalise(key): value for key, value in record.items()}
            yield number, record
        return
    for block in _named_part(table_blocks(path, Request(is_header, wants, notify=notify))):
        numbers = block.row_numbers.to_pylist()
        problems = [None] * len(numbers) if block.problems is None else block.problems.to_pylist()
        columns = map(as_list, block.columns.values())
        for number, problem, *cells in zip(numbers, problems, *columns, strict=True):
            row = RowProblem(problem) if problem else dict(zip(block.columns, cells, strict=True))
            yield number, row


def _named_part(blocks: Iterator[Block]) -> Iterator[Block]:
    """A caller words `NoHeader` for the whole file, which would not name the sheet at fault."""
    try:
        yield from blocks
    except NoHeader as error:
        if error.way_out:
            raise Unreadable(f"{error}: correct them, or {error.way_out}") from None
        raise
