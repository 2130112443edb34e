"""Fields of a logged record, read so that a bad one is named and no text is quoted."""

import ast
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any, TypeVar

import msgspec

from llm_ledger.ingest.formats.values import (
    BadValue,
    is_blank,
    parse_amount,
    parse_count,
    parse_text,
    parse_time,
)
from llm_ledger.ingest.reader import Notice

Record = Mapping[str, Any]
# Columns of `schema.CALLS`, and two keys that `rows.read_calls` unfolds: `notices`, and
# `extra_calls`, which are billed with this one but at a price of their own.
Call = dict[str, Any]
T = TypeVar("T")

NOTHING: Record = {}


class BadField(ValueError):
    """A record cannot become a call. The message names the field."""


def parsed(parse: Callable[[Any], T], name: str, value: object) -> T:
    try:
        return parse(value)
    except BadValue as error:
        raise BadField(f"{name}: {error}") from None


def part(record: Record, *names: str) -> Record:
    """The first of these nested objects that has anything in it."""
    for name in names:
        value: object = record.get(name)
        if value and isinstance(value, dict):
            return value
    return NOTHING


def parts(record: Record, *names: str) -> list[Record]:
    """The objects in the first of these lists."""
    for name in names:
        value = record.get(name)
        if value and isinstance(value, list):
            return [item for item in value if isinstance(item, dict)]
    return []


def unpack(record: Record, name: str) -> Any:
    """A JSON column, which a CSV or a database export holds as text."""
    value = record.get(name)
    while isinstance(value, str):
        if is_blank(value):
            return None
        try:
            value = msgspec.json.decode(value)
        except (msgspec.DecodeError, RecursionError):
            raise BadField(f"{name}: is not valid JSON, or is cut short") from None
    return value


def as_object(cell: Any) -> Any:
    """What a cell holds, be it JSON, a Parquet map, or a dict as Python prints it."""
    if isinstance(cell, str) and cell.startswith(("{'", "\"{'")):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return as_object(ast.literal_eval(cell))
    if isinstance(cell, list) and all(isinstance(pair, tuple) for pair in cell):
        return dict(cell)
    return unpack({"cell": cell}, "cell")


def json_part(record: Record, name: str) -> Record:
    """A JSON column that holds an object."""
    value = record.get(name)
    if type(value) is dict:
        return value
    if value is None:
        return NOTHING
    value = unpack(record, name)
    if isinstance(value, list):  # a Parquet map
        return dict(pair for pair in value if isinstance(pair, tuple))
    return value if isinstance(value, dict) else NOTHING


def free_part(record: Record, name: str) -> Record:
    """Likewise, but one that users fill as they like and tracers cut short. No count is in it."""
    try:
        return json_part(record, name)
    except BadField:
        return NOTHING


def count(record: Record, *names: str) -> int | None:
    """The first of these counts that is given. They are spellings of one, so never added."""
    for name in names:
        value = record.get(name)
        if value is None:
            continue
        if type(value) is int and 0 <= value < 10**15:
            return value
        if type(value) is str and len(value) < 16 and value.isdecimal():
            return int(value)
        # R writes null as {}.
        if value != {} and (number := parsed(parse_count, name, value)) is not None:
            if number < 0:  # inside a sum, SQL would never see it
                raise BadField(f"{name}: {number} is negative")
            return number
    return None


def total(*counts: int | None) -> int | None:
    """A sum that is unknown if all its terms are."""
    found = None
    for term in counts:
        if term is not None:
            found = term + (found or 0)
    return found


def text(record: Record, *names: str) -> str | None:
    """The first of these that is a text or a number, and not empty."""
    for name in names:
        value = record.get(name)
        if value is None:
            continue
        if type(value) is str:
            if value:
                return value
        elif not isinstance(value, dict | list):
            return parse_text(value)
    return None


def word(record: Record, name: str) -> str:
    """A value from a fixed set, in lower case."""
    return (text(record, name) or "").strip().lower() if name in record else ""


def amount(record: Record, *names: str) -> Decimal | None:
    for name in names:
        value = record.get(name)
        if value is not None and (money := parsed(parse_amount, name, value)) is not None:
            return money
    return None


def in_utc(moment: datetime, clock: str) -> Call:
    """These tools keep their times in UTC, whether or not they write an offset."""
    return {"logged_at": moment, "clock": "utc" if clock == "local" else clock}


def utc_time(record: Record, *names: str) -> Call:
    for name in names:
        if value := record.get(name):
            return in_utc(*parsed(parse_time, name, value))
    return {}


def cache_tokens(call: Call) -> int:
    """Reads and writes."""
    return (call.get("cached_tokens") or 0) + (call.get("cache_write_tokens") or 0)


def warn(call: Call, kind: str, detail: str) -> None:
    call.setdefault("notices", []).append(Notice(kind, detail))
