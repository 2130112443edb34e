"""A Langfuse generation that LiteLLM sent, whose metadata says more than Langfuse's own fields."""

import re

from llm_ledger.ingest.logs.fields import NOTHING, Call, Record, count, free_part, text
from llm_ledger.ingest.logs.litellm.calls import (
    as_batch_job,
    identity,
    litellm_usage,
    model_and_region,
)
from llm_ledger.ingest.logs.litellm.rereads import mark_stored
from llm_ledger.ingest.logs.usage.providers import biller_of_client, biller_of_id
from llm_ledger.schema import CALL_COUNTS

# Before version 4 of Langfuse's SDK, the generation's id held the response's.
_GENERATION_ID = re.compile(r"time-[\d-]+_(.+)")
_ITS_METADATA = frozenset({"litellm_call_id", "litellm_response_cost", "hidden_params"})
_ITS_NAMES = ("litellm-", "litellm:")
_DETAILS = (*CALL_COUNTS, "service_tier", "region", "cache_mode", "charged_cost")


def is_from_litellm(span_id: str | None, name: str | None, metadata: Record) -> bool:
    return bool(
        _GENERATION_ID.fullmatch(span_id or "")
        or (name or "").startswith(_ITS_NAMES)
        or not _ITS_METADATA.isdisjoint(metadata)
    )


def add_litellm_details(span: Call, name: str | None, metadata: Record) -> None:
    """`span` has what Langfuse's own fields say."""
    hidden = free_part(metadata, "hidden_params")
    in_id = _GENERATION_ID.fullmatch(span["span_id"] or "")
    logged_id = (
        text(hidden, "provider_response_id")
        or text(metadata, "response_id")
        or (in_id[1] if in_id else span["request_id"])
    )
    route, slash, _ = (text(hidden, "litellm_model_name") or "").partition("/")
    provider = (
        biller_of_id(logged_id) or span["provider"] or biller_of_client(slash and route, None)
    )
    span |= identity(logged_id, provider, text(metadata, "litellm_call_id"))
    price_key = text(free_part(metadata, "model_map_information"), "model_map_key")
    model, region = model_and_region(span["model"], price_key, provider)
    if price_key and model != span["model"]:
        span["deployment"] = span["model"]
    span |= {"provider": provider, "model": model}
    span["region"] = text(metadata, "vertex_location") or region or span["region"]

    # Only here are long cache writes, media, reasoning and searches counted.
    usage = free_part(metadata, "usage_object") or free_part(hidden, "usage_object")
    if count(usage, "prompt_tokens") or count(usage, "completion_tokens"):
        details = litellm_usage(usage, NOTHING, model, provider)
        span |= {key: details[key] for key in _DETAILS if details.get(key) is not None}
        span["notices"] = details.get("notices", [])
        span["extra_calls"] = details.get("extra_calls")

    _mark_stored(span, (name or "").removeprefix("litellm-"), logged_id, hidden)


def _mark_stored(span: Call, name: str, logged_id: str | None, hidden: Record) -> None:
    """The generation's name is the call's type, unless the caller or the key gave it another."""
    if (span["model"] or "").startswith("resp_"):  # a retrieval has the response's id for a model
        span["model"], name = None, "get_responses"
    if name.endswith("retrieve_batch") or (logged_id or "").startswith("batch_"):
        as_batch_job(span, hidden)
        mark_stored(span, "retrieve_batch", logged_id)
    elif (logged_id or "").startswith("resp_") or name.endswith("get_responses"):
        mark_stored(span, name if name.endswith("_responses") else "responses", logged_id)
        # LiteLLM sends a retrieval's tokens, with a cost of 0 if they were paid for before.
        if span["is_read"] and span["logged_cost"] == 0:
            span["role"] = None
    if span.get("is_read") and not span.get("likeness"):
        span["role"] = None
