"""`anthropic_bills/`: the Console's cost and token exports, and the APIs' reports of both."""

from datetime import datetime

from llm_ledger.ingest.bills.cells import Cells
from llm_ledger.ingest.bills.combine import combine
from llm_ledger.ingest.bills.exports import Exports, Layout
from llm_ledger.ingest.bills.lines import (
    COST,
    USAGE,
    Line,
    money,
    part_of_day,
    whole_day,
    whole_month,
)
from llm_ledger.ingest.reader import Reader, Unreadable


def _day(cells: Cells) -> Line:
    return {"provider": "anthropic"} | whole_day(cells.day("usage_date_utc"))


def _bucket(cells: Cells) -> Line:
    if cells.text("rbac_group_id"):
        raise Unreadable(
            "it is grouped by rbac_group_id, whose rows overlap: ask for the report without it"
        )
    start, end = cells.time("starting_at")[0], cells.time("ending_at")[0]
    years, month = divmod(start.month, 12)
    is_month = start == datetime(start.year, start.month, 1) and (
        (end.year, end.month) == (start.year + years, month + 1)
        and end == datetime(end.year, end.month, 1)
    )
    period = whole_month(start.date(), end) if is_month else part_of_day(start, end)
    return {"provider": "anthropic", "currency": "USD"} | period


def _cost(cells: Cells, column: str) -> Line:
    is_tokens = cells.word("cost_type") in ("", "token", "tokens")
    line = {"report": COST, "model": cells.text("model") if is_tokens else None}
    return line | money(cells, column, cells.text("currency") or "USD")


def _console_cost(cells: Cells) -> Line:
    return _day(cells) | _cost(cells, "cost_usd")


def _api_cost(cells: Cells) -> Line:
    line = _bucket(cells) | _cost(cells, "amount")
    return line | {"amount": round(line["amount"].scaleb(-2), 12)}  # The API counts in cents.


def _console_tokens(cells: Cells) -> Line:
    inputs = cells.columns("usage_input_tokens_")
    return _day(cells) | {
        "report": USAGE,
        "model": cells.text("model_version"),
        "input_tokens": cells.count(*inputs),
        "output_tokens": cells.count("usage_output_tokens"),
    }


def _api_tokens(cells: Cells) -> Line:
    writes = cells.columns("cache_creation_ephemeral_")
    return _bucket(cells) | {
        "report": USAGE,
        "model": cells.text("model"),
        "input_tokens": cells.count("uncached_input_tokens", "cache_read_input_tokens", *writes),
        "output_tokens": cells.count("output_tokens"),
    }


_BUCKET = ("starting_at", "ending_at")
_EXPORTS = Exports(
    [
        Layout("the Console's cost export", ("usage_date_utc", "cost_usd"), _console_cost),
        Layout(
            "the Console's token export",
            ("usage_date_utc", "usage_input_tokens_no_cache", "usage_output_tokens"),
            _console_tokens,
        ),
        Layout("a cost_report reply", (*_BUCKET, "amount"), _api_cost),
        Layout(
            "a usage_report reply",
            (*_BUCKET, "uncached_input_tokens", "output_tokens"),
            _api_tokens,
        ),
    ],
    empty_bucket=_bucket,
)

READER = Reader("bills", _EXPORTS.read, combine)
