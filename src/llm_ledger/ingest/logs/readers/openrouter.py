"""`openrouter/`: the activity export, a row a call. OpenRouter bills, so its cost is booked."""

from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

import pyarrow as pa

from llm_ledger.ingest.formats.columns import COUNT, MONEY, TEXT, TIME
from llm_ledger.ingest.formats.layouts import Layout
from llm_ledger.ingest.logs.fields import Call, Record, in_utc, warn, word
from llm_ledger.ingest.logs.rows import read_calls
from llm_ledger.ingest.logs.usage.openai import BYOK
from llm_ledger.ingest.logs.usage.totals import include_parts
from llm_ledger.ingest.reader import Notice, Reader

_COUNTS = {
    "tokens_prompt": "input_tokens",
    "tokens_cached": "cached_tokens",
    "tokens_completion": "output_tokens",
    "tokens_reasoning": "reasoning_tokens",
}
_TEXTS = {
    "generation_id": "request_id",
    "model_permaslug": "model",
    "app_name": "feature",
    "user": "user_id",
    "api_key_name": "api_key",
}
_OUR_NAMES = _COUNTS | _TEXTS
_REQUIRED = ("created_at", "model_permaslug", "cost_total", "tokens_prompt", "tokens_completion")
_LAYOUT = Layout(
    fields={
        "created_at": TIME,
        **dict.fromkeys(_COUNTS, COUNT),
        **dict.fromkeys((*_TEXTS, "variant", "finish_reason_normalized"), TEXT),
        **dict.fromkeys(("cost_total", "byok_usage_inference"), MONEY),
    },
    needs_columns=tuple((name,) for name in _REQUIRED),
    needs_values=(("created_at",), ("model_permaslug",)),
)


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    notices: list[Notice] = []
    yield from read_calls(_rows(path, notices), _calls, "OpenRouter's activity export")
    yield from notices


def _rows(path: Path, notices: list[Notice]) -> Iterator[tuple[int, Record]]:
    for fields in _LAYOUT.read(path, notices.append):
        if "created_at" in fields:
            fields["logged_at"], fields["clock"] = fields.pop("created_at").flatten()
        columns = {_OUR_NAMES.get(name, name): values for name, values in fields.items()}
        for row in pa.record_batch(columns).to_pylist():
            yield row["source_row"], row


def _calls(call: Call) -> list[Call]:
    if call.get("problem"):
        return [call]
    call |= in_utc(call["logged_at"], call["clock"])
    call["provider"] = "openrouter"
    failed = word(call, "finish_reason_normalized") == "error"
    call["status"] = "error" if failed else "ok"
    include_parts(call, None)
    cost = call.get("cost_total")
    if upstream := call.get("byok_usage_inference"):
        cost = upstream + (cost or 0)
        warn(call, "assumed_usage", BYOK)
    elif cost is None and (failed or word(call, "variant") == "free"):
        cost = Decimal(0)
    call["logged_cost"] = call["charged_cost"] = cost
    return [call]


READER = Reader("calls", read)
