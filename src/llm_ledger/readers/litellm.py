"""`litellm/`: rows of LiteLLM's spend log, and its standard logging payloads."""

import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from llm_ledger.files.values import parse_flag
from llm_ledger.readers import Notice, Reader
from llm_ledger.usage import anthropic
from llm_ledger.usage.exports import Export, listed
from llm_ledger.usage.fields import (
    NOTHING,
    Call,
    Record,
    count,
    json_part,
    parsed,
    part,
    parts,
    text,
    total,
    unpack,
    warn,
    word,
)
from llm_ledger.usage.openai import openai_usage
from llm_ledger.usage.providers import biller_of_client
from llm_ledger.usage.rows import each, read_calls
from llm_ledger.usage.tags import labels, tags_in

_REQUIRED = ("start_time", "model", "prompt_tokens", "completion_tokens")
_OPTIONAL = (
    *("request_id", "id", "call_type", "status", "cache_hit", "custom_llm_provider", "api_base"),
    *("spend", "response_cost", "cost_breakdown", "metadata", "request_tags", "api_key"),
    *("team_id", "team_alias", "user", "end_user", "session_id", "trace_id"),
)
_HOUSEKEEPING = re.compile(
    r"file|batch|assistant|thread|vector_store|container|sandbox|fine_tuning|mcp"
    r"|get_|add_|list|delete|cancel|retrieve"
)


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    export = Export(path, _REQUIRED, _OPTIONAL)

    def calls(record: Record) -> Iterator[Call]:
        return filter(None, each(lambda row: _call(row, export), listed(record, "data")))

    return read_calls(export.rows(), calls, "a LiteLLM spend log")


def _call(row: Record, export: Export) -> Call:
    export.require(row)
    metadata = json_part(row, "metadata")
    call_type = word(row, "call_type")
    call = _usage(row, metadata, export)
    call["logged_cost"] = export.amount(row, "spend", "response_cost")
    failed = "failure" in (word(row, "status"), word(metadata, "status"))
    if not (call["input_tokens"] or call["output_tokens"]):
        if not call["logged_cost"] and _HOUSEKEEPING.search(call_type):
            return {}
        if not failed:  # LiteLLM writes 0 for usage that it never saw
            call["input_tokens"] = call["output_tokens"] = None
    elif "batch" in call_type:  # one row sums the job
        call["service_tier"] = "batch"
        call["calls"] = count(metadata, "batch_successful_requests") or None
    call["status"] = "error" if failed else "ok"
    call["request_id"] = text(row, "request_id", "id")
    if parsed(parse_flag, "cache_hit", row.get("cache_hit")):
        call |= {"response_cache": "gateway_hit", "charged_cost": None}
    if metadata.get("used_client_oauth_token"):
        warn(call, "assumed_usage", "a call on a Claude subscription is priced at the list price")
    return call | export.time(row, "start_time") | _tags(row, metadata)


def _usage(row: Record, metadata: Record, export: Export) -> Call:
    """The usage is in Chat's shape for every provider, so its input includes the cache."""
    usage = {
        **(part(metadata, "usage_object") or part(metadata, "additional_usage_values")),
        "prompt_tokens": export.count(row, "prompt_tokens"),
        "completion_tokens": export.count(row, "completion_tokens"),
    }
    # Older versions counted Anthropic's cache reads in the prompt, but not its writes.
    tokens_in, read = usage["prompt_tokens"] or 0, count(usage, "cache_read_input_tokens") or 0
    written = count(usage, "cache_creation_input_tokens") or 0
    if read <= tokens_in < read + written:
        usage["prompt_tokens"] = tokens_in + written
    provider = biller_of_client(text(row, "custom_llm_provider"), text(row, "api_base"))
    call = openai_usage(usage, NOTHING, text(row, "model"), provider)
    iterations = parts(usage, "iterations")
    if len(serving := anthropic.serving_iterations(iterations)) < len(iterations):
        # LiteLLM adds some iterations up. Apart, they match the provider's own response.
        steps = [anthropic.token_counts(step) for step in serving] or [anthropic.token_counts({})]
        call |= {name: total(*(step[name] for step in steps)) for name in steps[0]}
        call["extra_calls"] = anthropic.extra_iterations(iterations, NOTHING)
    basis = json_part(row, "cost_breakdown") or part(metadata, "cost_breakdown")
    tier = text(basis, "service_tier") or call["service_tier"]
    call["service_tier"] = "fast" if usage.get("speed") == "fast" else tier
    region = text(basis, "data_residency", "vertex_location") or text(usage, "inference_geo")
    call["region"] = None if region == "not_available" else region
    call["provider"] = provider
    return call


def _tags(row: Record, metadata: Record) -> Call:
    sent = tags_in(
        part(metadata, "spend_logs_metadata"),
        part(metadata, "requester_metadata"),
        labels(unpack(row, "request_tags")),
    )
    key_owner = text(row, "user") or text(metadata, "user_api_key_user_id")
    return sent | {
        "team": text(metadata, "user_api_key_team_alias")
        or text(row, "team_alias", "team_id")
        or text(metadata, "user_api_key_team_id")
        or sent.get("team"),
        "feature": sent.get("feature") or text(metadata, "user_api_key_project_alias"),
        "user_id": text(row, "end_user")
        or sent.get("user_id")
        or (None if key_owner == "default_user_id" else key_owner),
        "session_id": sent.get("session_id") or text(row, "session_id"),
        "operation_id": sent.get("operation_id") or text(row, "trace_id"),
        "api_key": text(metadata, "user_api_key_alias")
        or text(row, "api_key")
        or text(metadata, "user_api_key_hash"),
    }


READER = Reader("calls", read)
