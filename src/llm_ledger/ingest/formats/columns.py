"""Whole columns of values.

`values.py` holds the rules. A column that is all in the plainest spelling gets a cast that gives
the same result faster; any other has each of its distinct values parsed.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from llm_ledger.ingest.formats import values
from llm_ledger.ingest.formats.blocks import Column, as_list, may_hold
from llm_ledger.ingest.formats.values import BadValue, TwoWays
from llm_ledger.schema import AMOUNT

_MOMENT = pa.timestamp("us")
_TIME = pa.struct([("moment", _MOMENT), ("clock", pa.string())])
_DAY_AND_HOUR = r"^(?P<day>[^:]+?)[ T,]+(?P<hour>(?:[上下]午 ?)?\d\d?:\d\d.*)$"

# Gives the column's decimal mark or date order. It reads the whole file, so is called only in need.
Settle = Callable[[], Any]


@dataclass(frozen=True)
class Kind:
    """A kind of value, and how one of them and a column of them are read."""

    type: pa.DataType
    parse: Callable[[Any, Any], Any]
    # Returns None, or raises `ArrowInvalid`, for a column that it cannot vouch for.
    cast: Callable[[pa.Array, Settle], pa.Array | None] = lambda column, settle: None
    # Gets the columns that make up the file's whole column, and the format's decimal mark.
    settle: Callable[[Iterable[Column], str | None], Any] = lambda columns, mark: None


def parse_column(kind: Kind, column: Column, settle: Settle) -> tuple[pa.Array, pa.Array | None]:
    """The values, null where blank or bad, and each row's problem if any row has one."""
    if not isinstance(column, list):
        if column.null_count == len(column):
            return pa.nulls(len(column), kind.type), None
        with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError, BadValue):
            if (cast := kind.cast(column, settle)) is not None:
                return cast, None
    return _parse_each(kind, column, settle)


def _is_flat(column: Column) -> bool:
    return not isinstance(column, list) and (
        pa.types.is_primitive(column.type) or column.type == pa.string()
    )


def _parse_each(kind: Kind, column: Column, settle: Settle) -> tuple[pa.Array, pa.Array | None]:
    encoded = column.dictionary_encode() if _is_flat(column) else None
    parsed, problems = [], []
    for value in as_list(column if encoded is None else encoded.dictionary):
        result = problem = None
        try:
            try:
                result = kind.parse(value, None)
            except TwoWays:
                result = kind.parse(value, settle())
        except BadValue as error:
            problem = str(error)
        parsed.append(result)
        problems.append(problem)
    arrays = [pa.array(parsed, kind.type), pa.array(problems, pa.string())]
    if encoded is not None:
        arrays = [array.take(encoded.indices) for array in arrays]
    return arrays[0], arrays[1] if any(problems) else None


def _distinct(columns: Iterable[Column]) -> Iterable[Any]:
    for column in columns:
        yield from as_list(column.unique() if _is_flat(column) else column)


def _cast_texts(column: pa.Array, settle: Settle) -> pa.Array | None:
    is_plain = column.type == pa.string() or pa.types.is_integer(column.type)
    return column.cast(pa.string()) if is_plain else None


def _is_number(column: pa.Array) -> bool:
    return bool(pa.types.is_integer(column.type) or pa.types.is_floating(column.type))


def _cast_counts(column: pa.Array, settle: Settle) -> pa.Array | None:
    if column.type == pa.string():
        if may_hold(column, b"x", b"X", b","):  # Arrow reads 0x10 as 16
            return None
        if may_hold(column, b"."):
            column = pc.replace_substring_regex(column, r"\.0$", "")
    elif not _is_number(column):
        return None
    counts = column.cast(pa.int64())
    extremes = pc.min_max(counts).as_py().values()
    return counts if max(map(abs, extremes)) <= values.LARGEST_COUNT else None


def _cast_amounts(column: pa.Array, settle: Settle) -> pa.Array | None:
    if column.type != pa.string() and not _is_number(column):
        return None
    texts = column.cast(pa.string())
    # Arrow's parser is not safe with many digits or a large exponent.
    plain = r"^-?(\d{1,11}(\.\d{1,22})?|\d(\.\d{1,17})?e-0?\d)$"
    if not pc.all(pc.match_substring_regex(texts, plain)).as_py():
        return None
    if not _is_number(column):
        two_ways = pc.match_substring_regex(texts, r"^-?[1-9]\d{0,2}\.\d{3}$")
        # Any other value with a point shows that it is the decimal mark.
        shows_point = pc.and_not(pc.match_substring(texts, "."), two_ways)
        if pc.any(two_ways).as_py() and not pc.any(shows_point).as_py():
            return None
    exact = texts.cast(pa.decimal128(38, 26))
    return pc.round(exact, AMOUNT.scale, round_mode="half_to_even").cast(AMOUNT)


def _times(moments: pa.Array, clocks: pa.Array | str) -> pa.Array:
    if isinstance(clocks, str):
        clocks = pa.repeat(clocks, len(moments))
    mask = moments.is_null() if moments.null_count else None
    return pa.StructArray.from_arrays([moments, clocks], type=_TIME, mask=mask)


def _cast_times(column: pa.Array, settle: Settle) -> pa.Array | None:
    if pa.types.is_timestamp(column.type):
        return _times(column.cast(_MOMENT), "utc" if column.type.tz else "local")
    if _is_number(column):
        return _cast_epochs(column)
    if column.type != pa.string():
        return None
    first = column.drop_null()[0].as_py()
    if ":" not in first:
        return _cast_epochs(column) if first.replace(".", "", 1).isdigit() else None
    with suppress(pa.ArrowInvalid, BadValue):
        clock = values.parse_time(first)[1]
        type = pa.timestamp("ns", "UTC" if clock == "utc" else None)
        # One value is tried first, since a cast that fails is slow. A bare date would pass it.
        pa.array([first]).cast(type)
        if pc.min(pc.binary_length(column)).as_py() > len("2026-08-03"):
            return _times(column.cast(type).cast(_MOMENT, safe=False), clock)
    return _join_days_and_hours(column, settle)


def _cast_epochs(column: pa.Array) -> pa.Array | None:
    texts = column.cast(pa.string())
    if not pc.all(pc.match_substring_regex(texts, r"^(\d{1,13}(\.\d{1,9})?|\d{15,19})$")).as_py():
        return None
    numbers = texts.cast(pa.decimal128(28, 9))
    low, high = map(values.epoch_unit, pc.min_max(numbers).as_py().values())
    if low is None or low != high:
        return None
    microseconds = pc.multiply(numbers, pa.scalar(Decimal(10**6) / low))
    return _times(microseconds.cast(pa.int64(), safe=False).cast(_MOMENT), "utc")


def _join_days_and_hours(column: pa.Array, settle: Settle) -> pa.Array | None:
    """Times are nearly all distinct, but their days are few, and so are their hours."""
    parts = pc.extract_regex(column, _DAY_AND_HOUR)
    if parts.null_count > column.null_count:
        return None
    day_texts, hour_texts = parts.flatten()
    any_day = datetime(2000, 1, 1)
    hour_texts = pc.binary_join_element_wise(f"{any_day:%Y/%m/%d}", hour_texts, " ")
    (days, bad_days), (hours, bad_hours) = (
        _parse_each(TIME, texts, settle) for texts in (day_texts, hour_texts)
    )
    if bad_days is not None or bad_hours is not None:
        return None
    (midnights, day_clocks), (moments, clocks) = days.flatten(), hours.flatten()
    if not pc.all(pc.equal(day_clocks, "date")).as_py():
        return None
    return _times(pc.add(midnights, pc.subtract(moments, any_day)), clocks)


def _settle_days(columns: Iterable[Column], mark: str | None) -> bool | None:
    days = (
        pc.replace_substring_regex(column, r"[ T]\d\d?:.*", "")
        if not isinstance(column, list) and column.type == pa.string()
        else column
        for column in columns
    )
    return values.settle_day_first(_distinct(days))


def _unless_blank(parse: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda value, day_first: None if values.is_blank(value) else parse(value, day_first)


def _month_if_any(value: object, day_first: bool | None) -> date | None:
    with suppress(BadValue):
        return values.parse_month(value, day_first)
    return None


TEXT = Kind(pa.string(), lambda value, _: values.parse_text(value), _cast_texts)
FLAG = Kind(pa.bool_(), lambda value, _: values.parse_flag(value))
COUNT = Kind(
    pa.int64(),
    values.parse_count,
    _cast_counts,
    lambda columns, mark: values.settle_count_mark(_distinct(columns)),
)
MONEY = Kind(
    AMOUNT,
    values.parse_amount,
    _cast_amounts,
    lambda columns, mark: values.settle_decimal_mark(_distinct(columns), mark),
)
TIME = Kind(_TIME, _unless_blank(values.parse_time), _cast_times, _settle_days)
DATE = Kind(pa.date32(), _unless_blank(values.parse_date), settle=_settle_days)
MONTH = Kind(pa.date32(), _unless_blank(values.parse_month), settle=_settle_days)
# For a column that only serves as a check, and may hold the likes of `August`.
MONTH_IF_ANY = Kind(pa.date32(), _month_if_any)
