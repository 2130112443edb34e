"""`openrouter/`: the activity export, a row a call. OpenRouter bills, so its cost is booked."""

from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

import pyarrow as pa

from llm_ledger.readers import Notice, Reader
from llm_ledger.usage.exports import Export
from llm_ledger.usage.fields import Call, Record, text, warn
from llm_ledger.usage.openai import BYOK
from llm_ledger.usage.rows import read_calls
from llm_ledger.usage.totals import include_parts

_REQUIRED = ("created_at", "model_permaslug", "cost_total", "tokens_prompt", "tokens_completion")


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    export = Export(path, _REQUIRED)
    return read_calls(
        export.rows(), lambda row: [_call(row, export)], "OpenRouter's export of a row a call"
    )


def _call(row: Record, export: Export) -> Call:
    export.require(row)
    call: Call = {
        **export.time(row, "created_at"),
        "request_id": text(row, "generation_id"),
        "provider": "openrouter",
        "model": text(row, "model_permaslug"),
        "input_tokens": export.count(row, "tokens_prompt"),
        "cached_tokens": export.count(row, "tokens_cached"),
        "output_tokens": export.count(row, "tokens_completion"),
        "reasoning_tokens": export.count(row, "tokens_reasoning"),
        "feature": text(row, "app_name"),
        "user_id": text(row, "user"),
        "api_key": text(row, "api_key_name"),
        "status": "error" if row.get("finish_reason_normalized") == "error" else "ok",
    }
    include_parts(call, None)
    cost = export.amount(row, "cost_total")
    if upstream := export.amount(row, "byok_usage_inference"):
        cost = upstream + (cost or 0)
        warn(call, "assumed_usage", BYOK)
    elif cost is None and (row.get("variant") == "free" or call["status"] == "error"):
        cost = Decimal(0)
    call["logged_cost"] = call["charged_cost"] = cost
    return call


READER = Reader("calls", read)
