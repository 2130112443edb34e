"""A batch job or a stored response is paid for once, but LiteLLM logs its tokens at each read."""

import re

import duckdb
import pyarrow as pa

from llm_ledger.ingest.logs.fields import Call
from llm_ledger.ingest.queries import queried

# Set on the rows that make or read such a thing, and null on all others.
REREAD_FIELDS = [
    ("is_read", pa.bool_()),
    ("stored_id", pa.string()),  # the provider's id for the thing, where the row shows it
    ("likeness", pa.string()),  # equal on the rows that have its tokens, whatever their ids
]

# The calls of Gemini's Interactions API are logged under their bare verbs too.
_RESPONSE = re.compile(
    r"a?(?:responses|create(?:_interaction)?"
    r"|((?:get|cancel|delete)(?:_responses|_interaction)?|list_input_items))"
)
_PROVIDERS_ID = re.compile(r"resp_[\da-f]{32,}|(?:msg)?batch_.+|.+_batch_cost|arn:.+|projects/.+")
_ROUTE_OR_DATE = re.compile(r"^.*/|-\d{4}-\d\d-\d\d$")


def is_batch_job(call_type: str) -> bool:
    """`batch_completion` only sends ordinary calls side by side."""
    return "batch" in call_type and "completion" not in call_type


def mark_stored(call: Call, call_type: str, logged_id: str | None) -> None:
    """Gives `once_each` what it needs. `call` has its id, model, tokens and tags."""
    response = _RESPONSE.fullmatch(call_type)
    if not (response or is_batch_job(call_type)) or call.get("response_cache"):
        return
    found = call.get("request_id") or ""
    call["is_read"] = not response or bool(response[1])
    was_unwrapped = found != logged_id and not call.get("is_logger_id")
    if was_unwrapped or not call["is_read"] or _PROVIDERS_ID.fullmatch(found):
        call["stored_id"] = found.removesuffix("_batch_cost") or None
    tokens = call.get("input_tokens"), call.get("output_tokens")
    if size := tokens if any(tokens) else float(call.get("logged_cost") or 0):
        model = _ROUTE_OR_DATE.sub("", (call.get("model") or "").lower())
        # A retrieval need not carry the tags of the request that made the response.
        whose = "response" if response else f"batch of {call.get('team')}"
        call["likeness"] = f"{whose}|{model}|{size}"


def once_each(calls: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """A folder's calls without the reads of what is already paid for."""
    return queried(calls, "logged_calls", "logs/litellm/rereads.sql")
