"""`litellm/`: rows of LiteLLM's spend log, and its standard logging payloads."""

import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from llm_ledger.ingest.formats.values import parse_flag
from llm_ledger.ingest.logs.exports import Export, listed
from llm_ledger.ingest.logs.fields import (
    NOTHING,
    Call,
    Record,
    free_part,
    json_part,
    parsed,
    part,
    text,
    unpack,
    warn,
    word,
)
from llm_ledger.ingest.logs.litellm.calls import (
    CACHE_HIT_SUFFIX,
    as_batch_job,
    identity,
    litellm_usage,
    model_and_region,
)
from llm_ledger.ingest.logs.litellm.fees import FEES, split_off_fees, without_margin
from llm_ledger.ingest.logs.litellm.rereads import (
    REREAD_FIELDS,
    is_batch_job,
    mark_stored,
    once_each,
)
from llm_ledger.ingest.logs.rows import each, read_calls
from llm_ledger.ingest.logs.tags import labels, tags_in
from llm_ledger.ingest.logs.usage.failures import settle_failure
from llm_ledger.ingest.logs.usage.providers import biller_of_client, region_of_host
from llm_ledger.ingest.logs.usage.terms import add_asked_terms, add_window
from llm_ledger.ingest.reader import Notice, Reader
from llm_ledger.schema import CALLS

_REQUIRED = ("start_time", "model", "prompt_tokens", "completion_tokens")
_OPTIONAL = (
    *("request_id", "id", "call_type", "status", "cache_hit", "custom_llm_provider", "api_base"),
    *("spend", "response_cost", "cost_breakdown", "metadata", "request_tags", "api_key"),
    *("team_id", "team_alias", "user", "end_user", "session_id", "trace_id", "litellm_call_id"),
    *("total_tokens", "hidden_params", "model_map_information", "error_information", "response"),
    *("model_parameters", "error_str"),
)
_HOUSEKEEPING = re.compile(
    r"file|batch|assistant|thread|vector_store|container|sandbox|fine_tuning|mcp"
    r"|get_|add_|list|delete|cancel|retrieve"
)
_SESSIONS = ("_arealtime", "_aresponses_websocket")
_ROWS = pa.schema([*CALLS, *REREAD_FIELDS])


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    export = Export(path, _REQUIRED, _OPTIONAL)

    def calls(record: Record) -> Iterator[Call]:
        for call in each(lambda row: _call(row, export), listed(record, "data")):
            if call:
                yield call
                yield from call.get("fees", ())

    yield from read_calls(export.rows(), calls, "a LiteLLM spend log", _ROWS)
    yield from export.notices


def _call(row: Record, export: Export) -> Call:
    export.require(row)
    metadata = json_part(row, "metadata")
    call_type = word(row, "call_type")
    # A standard payload has these at its top, and a spend log's row in its metadata.
    breakdown = json_part(row, "cost_breakdown") or part(metadata, "cost_breakdown")
    priced_as = free_part(row, "model_map_information") or free_part(
        metadata, "model_map_information"
    )
    hidden = free_part(row, "hidden_params") or metadata
    body = free_part(row, "response")

    logged_usage = (
        part(metadata, "usage_object")
        or part(hidden, "usage_object")
        or part(metadata, "additional_usage_values")
        # A retrieval of what was paid for has no tokens, though its response has them.
        or (part(body, "usage") if export.count(row, "prompt_tokens") else NOTHING)
    )
    call = _usage(row, logged_usage, body, text(priced_as, "model_map_key"), export)
    _add_terms(call, breakdown, body, free_part(row, "model_parameters"), logged_usage)
    call["logged_cost"] = without_margin(export.amount(row, "spend", "response_cost"), breakdown)
    failed = "failure" in (word(row, "status"), word(metadata, "status"))
    if not (call["input_tokens"] or call["output_tokens"]):
        if not call["logged_cost"] and _HOUSEKEEPING.search(call_type):
            return {}
        if not failed:  # LiteLLM writes 0 for usage that it never saw
            call["input_tokens"] = call["output_tokens"] = None
    elif is_batch_job(call_type):
        as_batch_job(call, hidden)
    elif call_type in _SESSIONS:
        call["is_sum"] = True
    call["status"] = "error" if failed else "ok"

    logged_id = text(row, "request_id", "id")
    call_id = text(row, "litellm_call_id") or text(metadata, "litellm_call_id")
    is_hit = parsed(parse_flag, "cache_hit", row.get("cache_hit"))
    if is_hit or CACHE_HIT_SUFFIX in (logged_id or ""):
        call |= {"response_cache": "gateway_hit", "charged_cost": None}
    else:
        logged_id = text(hidden, "provider_response_id") or logged_id
    call |= identity(logged_id, call["provider"], call_id)
    call |= export.time(row, "start_time") | _tags(row, metadata)
    mark_stored(call, call_type, logged_id)
    if any(map(breakdown.get, FEES)):
        call["fees"] = split_off_fees(call, breakdown, part(priced_as, "model_map_value"))
    if failed:
        error = free_part(row, "error_information") or part(metadata, "error_information")
        # The message may quote a prompt, so it is searched only for want of a code.
        said = text(error, "error_code", "error_message") or text(row, "error_str")
        cause = f"{said} {text(error, 'error_class')}"
        settle_failure(call, cause, is_billed=bool(call["logged_cost"]))
    if metadata.get("used_client_oauth_token"):
        warn(call, "assumed_usage", "a call on a Claude subscription is priced at the list price")
    return call


def _usage(
    row: Record, logged_usage: Record, body: Record, price_key: str | None, export: Export
) -> Call:
    usage = {
        "total_tokens": export.count(row, "total_tokens"),
        **logged_usage,
        "prompt_tokens": export.count(row, "prompt_tokens"),
        "completion_tokens": export.count(row, "completion_tokens"),
    }
    address = text(row, "api_base")
    provider = biller_of_client(text(row, "custom_llm_provider"), address)
    model, region = model_and_region(text(row, "model"), price_key, provider)
    call = litellm_usage(usage, body, model, provider)
    call["region"] = call.get("region") or region or region_of_host(address)
    call["provider"] = provider
    if model != text(row, "model"):
        call["deployment"] = text(row, "model")
    return call


def _add_terms(call: Call, breakdown: Record, body: Record, asked: Record, usage: Record) -> None:
    """What the provider answered, else what LiteLLM priced, else what was asked for."""
    priced = text(breakdown, "service_tier")
    is_answered = call["service_tier"] == "fast" or body.get("service_tier")
    if not is_answered and priced not in (None, "auto", "default"):
        call["service_tier"] = priced
    call["region"] = text(breakdown, "data_residency", "vertex_location") or call["region"]
    add_window(call, body)
    if priced == "default" or usage.get("speed"):
        add_window(call, asked)
    else:
        add_asked_terms(call, asked)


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


READER = Reader("calls", read, once_each, combines_by="is_read")
