"""Parquet call logs that are typed well enough to be queried without a copy."""

from collections.abc import Callable
from pathlib import Path

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

from llm_ledger.ingest.formats.blocks import header_names
from llm_ledger.ingest.formats.columns import COUNT, MONEY, TEXT, TIME, Kind
from llm_ledger.ingest.formats.layouts import Layout
from llm_ledger.ingest.formats.parquet import DAMAGE, is_text, read_footer
from llm_ledger.ingest.formats.sweep import is_fit
from llm_ledger.ingest.formats.values import LARGEST_COUNT
from llm_ledger.ingest.reader import InPlace
from llm_ledger.ingest.sql import can_name, identifier
from llm_ledger.schema import AMOUNT

# A column of one of these names would hide the one that DuckDB numbers rows with.
_RESERVED = {"file_index", "file_row_number"}
_UNITS_A_DAY = {
    None: 1,
    "milliseconds": 86_400 * 10**3,
    "microseconds": 86_400 * 10**6,
    "nanoseconds": 86_400 * 10**9,
}


def typed_columns(path: Path, layout: Layout, has_findings: Callable[[], bool]) -> InPlace | None:
    """None unless parsing would change no value, reject no row and have nothing to report.

    `has_findings` reads the file, so it is asked only if a column is to be looked into or a
    required count has gaps.
    """
    if not can_name(path):
        return None
    try:
        with path.open("rb") as stream:
            if stream.read(4) != b"PAR1":
                return None
            footer = read_footer(stream)
            schema = pq.ParquetFile(stream, metadata=footer).schema_arrow
    except DAMAGE:
        return None
    names = header_names(schema.names)
    fields = [field for _, field in layout.sources(names)]
    is_ambiguous = len(set(names)) < len(names) or len(set(fields)) < len(fields)
    if is_ambiguous or layout.missing(names) or _RESERVED.intersection(names):
        return None
    layout.check_ignored([name for name in names if name not in layout.field_by_name])
    columns = {"source_row": "file_row_number + 1"}
    types = []
    first_day = None
    field_by_key = {}
    is_in_doubt = any(map(layout.looks_into, names))
    for name, field in layout.sources(names):
        column = schema.field(names.index(name))
        kind = layout.fields[field]
        if pa.types.is_null(column.type) and kind is not TIME:
            continue
        if (sql := _as_kind(kind, column)) is None or not _is_sound(kind, column.name, footer):
            return None
        types.append(str(column.type))
        field_by_key[column.name] = field
        if kind is COUNT and (field,) in layout.needs_columns:
            is_in_doubt |= _has_gaps(column.name, footer)
        if kind is TIME:
            columns |= {"logged_at": sql, "clock": f"'{_clock(column.type)}'"}
            first_day = _first_day(column, footer)
        else:
            columns[field] = sql
    if not is_fit(path, footer, field_by_key) or (is_in_doubt and has_findings()):
        return None
    return InPlace(footer.num_rows, columns, " ".join(types), first_day)


def _clock(type: pa.DataType) -> str:
    if pa.types.is_date(type):
        return "date"
    return "utc" if type.tz else "local"


def _as_kind(kind: Kind, column: pa.Field) -> str | None:
    """SQL that the view can cast to the shape's type, if the column's own type allows it."""
    name, type = identifier(column.name), column.type
    if pa.types.is_dictionary(type):
        type = type.value_type
    if kind is TIME and pa.types.is_timestamp(type):
        # A cast would round nanoseconds up, and put an instant in the session's zone.
        if type.unit == "ns":
            return f"make_timestamp(epoch_ns({name}) // 1000)"
        return f"make_timestamp(epoch_us({name}))" if type.tz else name
    is_exact_money = (
        pa.types.is_decimal(type)
        and type.scale <= AMOUNT.scale
        and type.precision - type.scale <= AMOUNT.precision - AMOUNT.scale
    )
    is_typed = (
        (kind is TIME and pa.types.is_date32(type))
        or (kind is TEXT and is_text(type))
        or (kind in (TEXT, COUNT) and pa.types.is_integer(type))
        or (kind is MONEY and is_exact_money)
    )
    return name if is_typed else None


def _statistics(name: str, footer: pq.FileMetaData) -> list[pq.Statistics | None]:
    position = [column.path for column in footer.schema].index(name)
    groups = map(footer.row_group, range(footer.num_row_groups))
    return [group.column(position).statistics for group in groups]


def _has_gaps(name: str, footer: pq.FileMetaData) -> bool:
    return any(found is None or found.null_count for found in _statistics(name, footer))


def _first_day(column: pa.Field, footer: pq.FileMetaData) -> int | None:
    days = []
    for found in _statistics(column.name, footer):
        if found is None or not found.has_min_max:
            return None
        # The file's unit may not be that of the Arrow type that it is read as.
        unit = msgspec.json.decode(found.logical_type.to_json()).get("timeUnit")
        days.append(found.min_raw // _UNITS_A_DAY[unit])
    return min(days, default=None)


def _is_sound(kind: Kind, name: str, footer: pq.FileMetaData) -> bool:
    """Whether the statistics show no empty time and no count out of range."""
    if kind not in (TIME, COUNT):
        return True
    for found in _statistics(name, footer):
        if found is None or not found.has_null_count or (kind is TIME and found.null_count):
            return False
        if kind is COUNT and found.has_min_max and max(found.max, -found.min) > LARGEST_COUNT:
            return False
    return True
