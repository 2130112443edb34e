"""`deepseek_bills/`: the platform's usage export, zipped or not: a cost and an amount file."""

import re
from datetime import timedelta

from llm_ledger.ingest.bills.cells import BadLine, Cells
from llm_ledger.ingest.bills.combine import combine
from llm_ledger.ingest.bills.exports import Exports, Layout, Skipped
from llm_ledger.ingest.bills.lines import (
    COST,
    ONE_DAY,
    USAGE,
    Line,
    money,
    part_of_day,
    whole_day,
)
from llm_ledger.ingest.reader import Reader

_OFFSET = re.compile(r":\d\d(?:\.\d+)? ?(?:UTC|GMT)?([-+])(\d\d?):?(\d\d)?$")
# IANA's Etc zones have whole hours only. These places keep one offset all year.
_ZONES_BY_MINUTES = {
    0: "UTC",
    210: "Asia/Tehran",
    270: "Asia/Kabul",
    330: "Asia/Kolkata",
    345: "Asia/Kathmandu",
    390: "Asia/Yangon",
    570: "Australia/Darwin",
}


def _period(cells: Cells) -> Line:
    if cells.has("utc_date"):
        return whole_day(cells.day("utc_date"))
    (starts_at, clock), (ends_at, _) = cells.time("start_time_iso"), cells.time("end_time_iso")
    written = cells.text("start_time_iso") or ""
    if clock != "utc":
        raise BadLine(
            f"start_time_iso: {written!r} has lost its UTC offset: use the file as downloaded"
        )
    minutes = 0
    if match := _OFFSET.search(written):
        minutes = (int(match[2]) * 60 + int(match[3] or 0)) * (-1 if match[1] == "-" else 1)
    since_midnight = starts_at.hour * 60 + starts_at.minute
    if ends_at - starts_at == ONE_DAY and (since_midnight + minutes) % 1440:
        # Saved again in another zone. A whole day still shows where its midnight is.
        minutes = -since_midnight if since_midnight < 720 else 1440 - since_midnight
    offset = timedelta(minutes=minutes)
    return part_of_day(starts_at + offset, ends_at + offset, _zone(minutes))


def _zone(minutes: int) -> str:
    if minutes in _ZONES_BY_MINUTES:
        return _ZONES_BY_MINUTES[minutes]
    if minutes % 60 or not -12 * 60 <= minutes <= 14 * 60:
        raise BadLine(f"start_time_iso: no zone is {minutes} minutes from UTC all year")
    return f"Etc/GMT{-minutes // 60:+}"  # Etc names have the opposite sign.


def _line(cells: Cells, report: str) -> Line:
    # Anything else is a fee, such as the search API's.
    model = cells.text("model") if cells.word("model").startswith("deepseek") else None
    return {"provider": "deepseek", "report": report, "model": model} | _period(cells)


def _cost(cells: Cells) -> Line:
    return _line(cells, COST) | money(cells, "cost", cells.text("currency"))


def _amount(cells: Cells) -> Line | None:
    """`amount` is a quantity. Its price is left alone: the cost file has the money."""
    kind = cells.word("type")
    if kind in ("request_count", "function_call"):
        return None
    if not (match := re.fullmatch(r"(input|output)_(?:\w+_)?tokens", kind)):
        raise Skipped(f"rows of type {kind[:40]!r} are left out of the bill's token counts")
    tokens = {"input_tokens": 0, "output_tokens": 0, f"{match[1]}_tokens": cells.count("amount")}
    return _line(cells, USAGE) | tokens


_EXPORTS = Exports(
    [
        Layout(name, (*period, "model", *columns), line)
        for period in (("start_time_iso", "end_time_iso"), ("utc_date",))
        for name, columns, line in (
            ("the export's cost file", ("cost", "currency"), _cost),
            ("the export's amount file", ("type", "amount"), _amount),
        )
    ]
)

READER = Reader("bills", _EXPORTS.read, combine)
