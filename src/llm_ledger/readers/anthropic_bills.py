"""`anthropic_bills/`: the Console's cost and token exports, and the Admin API's two reports."""

from llm_ledger.provider_bills.cells import Cells
from llm_ledger.provider_bills.exports import Exports, Layout
from llm_ledger.provider_bills.folders import combine
from llm_ledger.provider_bills.lines import COST, USAGE, Line, money, utc_bucket, whole_day
from llm_ledger.readers import Reader


def _day(cells: Cells) -> Line:
    return {"provider": "anthropic"} | whole_day(cells.day("usage_date_utc"))


def _bucket(cells: Cells) -> Line:
    period = utc_bucket(cells, "starting_at", "ending_at")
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
