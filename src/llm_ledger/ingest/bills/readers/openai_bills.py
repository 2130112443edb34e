"""`openai_bills/`: the dashboard's cost and usage exports, and the same reports from the API."""

import re

from llm_ledger.ingest.bills.cells import Cells
from llm_ledger.ingest.bills.combine import combine
from llm_ledger.ingest.bills.exports import Exports, Layout, Skipped
from llm_ledger.ingest.bills.lines import COST, USAGE, Line, money, utc_bucket, whole_day
from llm_ledger.ingest.reader import Reader

# [label | ]model[ modality], kind
_TOKEN_ITEM = re.compile(r"(?:.*\|)?\s*([^\s,|]+)[^,|]*,.*(?:input|output|cache)")
_EMBEDDING_ITEM = re.compile(r"(text-embedding-[\w-]+)")
_TOOL_FEE = re.compile(r"tool call|web search|file search")
_NO_TOKENS = "usage that is not counted in tokens is left out of the bill's token counts"


def _bucket(cells: Cells) -> Line:
    period = utc_bucket(cells, "start_time", "end_time")
    return {"provider": "openai", "currency": "USD"} | period


def _billed_model(cells: Cells) -> str | None:
    """None for a fee, even one that names the model that asked for it."""
    item = cells.word("line_item")
    if _TOOL_FEE.search(item):
        return None
    match = _TOKEN_ITEM.match(item) or _EMBEDDING_ITEM.search(item)
    return cells.text("model") or (match[1] if match else None)


def _cost(cells: Cells) -> Line:
    line = _bucket(cells) | {"report": COST}
    if not cells.text("amount_value") and not cells.text("line_item"):
        return line  # a day without spend
    currency = cells.text("amount_currency") or "USD"
    return line | {"model": _billed_model(cells)} | money(cells, "amount_value", currency)


def _usage(cells: Cells) -> Line:
    line = _bucket(cells)
    if cells.has("output_tokens"):
        line["report"] = USAGE
    if not cells.text("input_tokens") and not cells.text("output_tokens"):
        return line
    kind = "moderations" if "moderation" in cells.word("object") + cells.word("model") else None
    return {"report": kind or "embeddings"} | line | _tokens(cells, "input_tokens", "output_tokens")


def _other_usage(cells: Cells) -> Line:
    raise Skipped(_NO_TOKENS)


def _activity(cells: Cells) -> Line:
    counts = ("n_context_tokens_total", "n_generated_tokens_total")
    if not any(map(cells.text, counts)):
        raise Skipped(_NO_TOKENS)
    period = whole_day(cells.time("timestamp")[0].date())
    return {"provider": "openai", "report": USAGE} | period | _tokens(cells, *counts)


def _tokens(cells: Cells, input_column: str, output_column: str) -> Line:
    return {
        "model": cells.text("model"),
        "input_tokens": cells.count(input_column),
        "output_tokens": cells.count(output_column),
    }


_UNITS = (
    *("num_model_requests", "num_requests", "num_sessions", "usage_bytes"),
    *("images", "characters", "seconds"),
)
_BUCKET = ("start_time", "end_time")
_EXPORTS = Exports(
    [
        Layout("a cost export", (*_BUCKET, "amount_value"), _cost),
        Layout("a usage export", (*_BUCKET, "input_tokens"), _usage),
        *(Layout("a usage export in other units", (*_BUCKET, it), _other_usage) for it in _UNITS),
        Layout("a 2024 activity export", ("timestamp", "model", "num_requests"), _activity),
    ],
    empty_bucket=_bucket,
)

READER = Reader("bills", _EXPORTS.read, combine)
