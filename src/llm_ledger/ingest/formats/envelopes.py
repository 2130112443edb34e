"""JSON documents that hold their records in arrays, such as `{"data": [...]}`."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from llm_ledger.ingest.formats.blocks import TITLE_ROWS, NoHeader, Request, header_names, shown
from llm_ledger.ingest.formats.records import RowProblem
from llm_ledger.ingest.formats.strays import holds_records
from llm_ledger.ingest.reader import Unreadable

_DEEPEST = 3
_NO_OBJECT = RowProblem("the record is not a JSON object")


def unwrapped(document: dict[str, Any], request: Request) -> list[Any]:
    """The records of every array that has the header, or else the document itself."""
    tables, others = [], []
    for key, items in _arrays(document, _DEEPEST):
        records = [item for item in items if isinstance(item, dict)]
        names = header_names(dict.fromkeys(chain.from_iterable(records)))
        if request.is_header(names):
            tables.append((key, items, set(filter(request.wants, names))))
        else:
            others.append((key, names, records[:TITLE_ROWS]))
    if not tables:
        return [document]
    first_key, _, header = tables[0]
    for key, names, records in others:
        if holds_records([names, *(list(record.values()) for record in records)], header):
            raise NoHeader([names], f"the array {shown(key)}", "remove the array")
    for key, _, names_read in tables:
        if names_read != header:
            raise Unreadable(
                f"the arrays {shown(first_key)} and {shown(key)} have different keys, so one may"
                " sum up the other: remove that one, or give each a file of its own"
            )
    return [
        item if isinstance(item, dict) else _NO_OBJECT
        for _, items, _ in tables
        for item in items
        if item is not None
    ]


def _arrays(document: dict[str, Any], depth: int) -> Iterator[tuple[str, list[Any]]]:
    for key, value in document.items():
        if isinstance(value, list) and dict in map(type, value):
            yield key, value
        elif isinstance(value, dict) and depth:
            yield from _arrays(value, depth - 1)
