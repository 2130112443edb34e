"""A bill's line: the shape's columns, and those that `combine.sql` needs."""

from datetime import date, datetime, time, timedelta
from typing import Any

import pyarrow as pa

from llm_ledger.ingest.bills.cells import BadLine, Cells
from llm_ledger.ingest.privacy import SHORTEST_KEY
from llm_ledger.schema import BILLS

Line = dict[str, Any]

COST = "cost"
USAGE = "usage"
ONE_DAY = timedelta(days=1)

SCHEMA = pa.schema(
    [
        *BILLS,
        ("report", pa.string()),  # COST, or a report of tokens; null if an empty line does not say
        ("page", pa.int64()),  # which reply, or member of a zip, within the file
        ("starts_at", pa.timestamp("us")),  # the line's minute, hour or day, on the bill's clock
        ("ends_at", pa.timestamp("us")),
        ("is_reply", pa.bool_()),  # a reply states its empty buckets, so its first one is its start
        ("next_page_at", pa.timestamp("us")),  # where the next page starts, if there is one
        # For a reply that pages by rows, and not by buckets.
        ("row_id", pa.string()),
        ("grouped_by", pa.string()),  # the row's dimensions that are not null, with commas between
        ("has_more", pa.bool_()),
        ("refreshed_at", pa.timestamp("us")),
    ]
)


def whole_day(day: date) -> Line:
    """The period of a line that has only a UTC date."""
    midnight = datetime.combine(day, time())
    return part_of_day(midnight, midnight + ONE_DAY)


def part_of_day(starts_at: datetime, ends_at: datetime, timezone: str = "UTC") -> Line:
    """The period of a line that starts and ends on one day of a zone, by that zone's clock."""
    day = starts_at.date()
    if not starts_at < ends_at <= datetime.combine(day, time()) + ONE_DAY:
        raise BadLine(
            f"the period from {starts_at} to {ends_at} is not within one day in {timezone}:"
            " export by the day or the hour"
        )
    return {
        "period": "day",
        "period_start": day,
        "timezone": timezone,
        "starts_at": starts_at,
        "ends_at": ends_at,
    }


def whole_month(day: date, ends_at: datetime) -> Line:
    """The period of a line that stands for the UTC month of a day."""
    return whole_day(day.replace(day=1)) | {"period": "month", "ends_at": ends_at}


def utc_bucket(cells: Cells, start: str, end: str) -> Line:
    """The period between two columns of a format whose times are UTC, with an offset or not."""
    return part_of_day(cells.time(start)[0], cells.time(end)[0])


def money(cells: Cells, amount: str, currency: str | None) -> Line:
    """The money of a line that must have some."""
    if currency and len(currency) >= SHORTEST_KEY:  # in capitals, a key would pass the screen
        raise BadLine("the currency is no code such as USD")
    currency = currency and currency.upper().removesuffix(".")
    if (value := cells.amount(amount, currency)) is None:
        raise BadLine(f"{amount} is blank")
    return {"amount": value, "currency": currency}
