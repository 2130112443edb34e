"""`langfuse/`: observations and their traces, from the blob export, the API or the UI."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from llm_ledger.ingest.logs.exports import Export, listed, normalised
from llm_ledger.ingest.logs.fields import (
    NOTHING,
    BadField,
    Call,
    Record,
    amount,
    count,
    free_part,
    json_part,
    part,
    parts,
    text,
    unpack,
    warn,
    word,
)
from llm_ledger.ingest.logs.litellm.calls import CACHE_HIT_SUFFIX
from llm_ledger.ingest.logs.litellm.generations import add_litellm_details, is_from_litellm
from llm_ledger.ingest.logs.rows import each, read_calls
from llm_ledger.ingest.logs.spans.attributes import add_counts, usage_of
from llm_ledger.ingest.logs.spans.billing import add_biller, add_terms
from llm_ledger.ingest.logs.spans.calls import AGENT, MODEL, SPANS, TRACE_ROW, calls_among, in_tree
from llm_ledger.ingest.logs.spans.disjoint import add_disjoint_usage
from llm_ledger.ingest.logs.spans.kinds import kind_of, role_of, warn_of_half_counts
from llm_ledger.ingest.logs.spans.traces import Span
from llm_ledger.ingest.logs.tags import labels, tags_in
from llm_ledger.ingest.logs.usage.failures import settle_failure
from llm_ledger.ingest.logs.usage.images import split_image_output
from llm_ledger.ingest.logs.usage.providers import biller_of_client, region_of_host, response_id
from llm_ledger.ingest.logs.usage.terms import add_asked_terms
from llm_ledger.ingest.logs.usage.unread import is_a_count, unread_count
from llm_ledger.ingest.reader import Notice, Reader
from llm_ledger.schema import CALL_COUNTS

_REQUIRED = ("id", "type", "start_time")
_OPTIONAL = (
    *("trace_id", "parent_observation_id", "updated_at", "level", "timestamp", "value"),
    *("data_type", "provided_model_name", "model", "model_parameters", "usage_details", "usage"),
    *("unit", "input_usage", "output_usage", "prompt_tokens", "completion_tokens"),
    *("total_cost", "calculated_total_cost", "name", "trace_name", "user_id", "session_id"),
    *("metadata", "tags", "trace_tags", "status_message", "cost_details", "provided_cost_details"),
)
_OLD_USAGE = frozenset({"usage", "input_usage", "prompt_tokens", "unit"})
_NESTED_METADATA = ("spend_logs_metadata", "requester_metadata", "attributes", "resourceAttributes")
_GENERATIONS = ("generation", "embedding")


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    export = Export(path, _REQUIRED, _OPTIONAL)

    def spans(record: Record) -> Iterator[Call]:
        rows = (row for item in listed(record, "data") for row in _with_observations(item))
        return filter(None, each(lambda row: _span(row, export), rows))

    yield from read_calls(export.rows(), spans, "an export of Langfuse observations", SPANS)
    yield from export.notices


def _with_observations(record: Record) -> list[Record]:
    """A downloaded trace lists its observations twice. A listed one has only their ids."""
    trace = normalised(part(record, "trace")) or record
    observations = parts(record, "observations") or parts(trace, "observations")
    has_trace = "id" in trace or not observations
    return [trace] * has_trace + [normalised(observation) for observation in observations]


def _span(row: Record, export: Export) -> Call:
    if "type" not in row and "id" in row and "timestamp" in row:
        if "value" in row or "data_type" in row:  # a score
            return {}
        trace = {"trace_id": text(row, "id"), "span_id": TRACE_ROW}
        return _tags(row, free_part(row, "metadata"), "name") | trace
    export.require(row)
    metadata = free_part(row, "metadata")
    span = _tags(row, metadata, "trace_name") | {
        "trace_id": text(row, "trace_id"),
        "span_id": text(row, "id"),
        "parent_id": text(row, "parent_observation_id") or TRACE_ROW,
        "updated_at": text(row, "updated_at"),
        "model": text(row, "provided_model_name", "model"),
    }
    usage = _usage(span, row, export)
    if usage or word(row, "type") in _GENERATIONS:
        _add_call(span, row, metadata, usage, export)
    return in_tree(span)


def _add_call(span: Call, row: Record, metadata: Record, usage: Record, export: Export) -> None:
    is_generation = word(row, "type") in _GENERATIONS
    from_litellm = is_from_litellm(span["span_id"], text(row, "name"), metadata)
    traced = _traced(row, metadata)
    _add_route(span, metadata, traced)
    _add_counts(span, usage, traced, from_litellm=from_litellm)
    has_usage = bool(span.get("input_tokens") or span.get("output_tokens"))
    if not has_usage and not (is_generation and span["model"]):
        if is_generation:
            warn(span, "skipped_row", "a generation has no model and no usage")
        return
    span |= {"role": MODEL if is_generation else AGENT, "fallback_id": span["span_id"]}
    span.setdefault("input_tokens", None)
    if traced and span["model"]:
        add_terms(span, traced, usage_of(traced.attributes))
    asked = free_part(row, "model_parameters")
    span["service_tier"] = span.get("service_tier") or text(asked, "service_tier")
    add_asked_terms(span, asked)
    _add_costs(span, row, export, from_litellm=from_litellm)
    if from_litellm:
        add_litellm_details(span, text(row, "name"), metadata)
    if not span.get("notices"):
        split_image_output(span)
    if _says_cache_hit(row, metadata) or (
        from_litellm and CACHE_HIT_SUFFIX in (span["request_id"] or "")
    ):
        _add_cache_hit(span, from_litellm=from_litellm)
    if span.setdefault("status", "ok") == "ok" and word(row, "level") == "error":
        span["status"] = "error"
        settle_failure(span, text(row, "status_message") or "")
    if has_usage and not (span["input_tokens"] or span.get("output_tokens")):
        span["logged_cost"] = None  # Langfuse priced a request that was turned away
    warn_of_half_counts(span, word(row, "type"))
    span |= export.time(row, "start_time")


def _traced(row: Record, metadata: Record) -> Span | None:
    """The OpenTelemetry span that Langfuse made the observation from, as far as it kept it."""
    if not (attributes := free_part(metadata, "attributes")):
        return None
    name, scope = text(row, "name") or "", text(free_part(metadata, "scope"), "name") or ""
    return Span(None, text(row, "id"), None, name, None, 1, False, attributes, NOTHING, scope)


def _add_route(span: Call, metadata: Record, traced: Span | None) -> None:
    span |= {"request_id": None, "is_logger_id": False, "provider": None, "region": None}
    if traced:
        span["request_id"] = response_id(text(traced.attributes, "gen_ai.response.id"))
        add_biller(span, traced.attributes)
    address = text(metadata, "api_base")
    span["provider"] = span["provider"] or biller_of_client(text(metadata, "ls_provider"), address)
    span["region"] = span["region"] or region_of_host(address)


def _add_counts(span: Call, usage: Record, traced: Span | None, *, from_litellm: bool) -> None:
    """Langfuse maps only some of a span's counts. Where they say more, they are read instead."""
    if not traced:
        add_disjoint_usage(span, usage, holds_writes=from_litellm)
        return
    own: Call = {"model": span["model"], "provider": span["provider"]}
    add_counts(own, traced, usage_of(traced.attributes), True)
    add_disjoint_usage(span, usage, own.get("input_tokens"), holds_writes=from_litellm)
    if not own.get("input_tokens") or role_of(kind_of(traced), True, True) != MODEL:
        return
    if own.get("extra_calls") or all(
        (own.get(name) or 0) >= (span.get(name) or 0) for name in CALL_COUNTS
    ):
        unread = span.get("unread") or own.get("unread", NOTHING)
        span |= {"notices": []} | own | {"unread": unread}


def _add_costs(span: Call, row: Record, export: Export, *, from_litellm: bool) -> None:
    """Langfuse works out a cost unless it is given one. OpenRouter's is the charge itself."""
    in_span = span.get("logged_cost")
    given = amount(free_part(row, "provided_cost_details"), "total")
    if given and span["provider"] == "openrouter" and not from_litellm and in_span is None:
        span["charged_cost"] = given
    stated = export.amount(row, "total_cost", "calculated_total_cost")
    span["logged_cost"] = (
        span.get("charged_cost")
        or stated
        or given
        or in_span
        or amount(free_part(row, "cost_details"), "total")
        or (given if stated is None else stated)
    )


def _says_cache_hit(row: Record, metadata: Record) -> bool:
    return word(metadata, "cache_hit") == "true" or word(_labels(row), "cache_hit") == "true"


def _add_cache_hit(span: Call, *, from_litellm: bool) -> None:
    if from_litellm or not (span["logged_cost"] or span.get("cached_tokens")):
        # The response's id is that of the call that filled the cache.
        span |= {"response_cache": "gateway_hit", "request_id": None, "is_read": None}
        span |= {"logged_cost": None, "charged_cost": None, "extra_calls": None}
    elif not span.get("cached_tokens"):
        warn(span, "assumed_usage", "a generation with `cache_hit` and a cost is priced as a call")


def _labels(row: Record) -> Record:
    if not (row.get("tags") or row.get("trace_tags")):
        return NOTHING
    try:
        return labels(unpack(row, "tags") or unpack(row, "trace_tags"))
    except BadField:
        return NOTHING


def _tags(row: Record, metadata: Record, trace_name: str) -> Call:
    own = {name: row[name] for name in ("user_id", "session_id") if name in row}
    nested = [free_part(metadata, name) for name in _NESTED_METADATA if name in metadata]
    tags = tags_in(own, metadata, _labels(row), *nested)
    return tags | {"default_feature": text(row, trace_name)}


def _usage(span: Call, row: Record, export: Export) -> Record:
    usage = json_part(row, "usage_details")
    if _OLD_USAGE.isdisjoint(row):
        return usage
    old = free_part(row, "usage")
    usage = usage or {
        side: count(old, side) or export.count(row, f"{side}_usage") or export.count(row, name)
        for side, name in (("input", "prompt_tokens"), ("output", "completion_tokens"))
    }
    unit = word(old, "unit") or word(row, "unit") or "tokens"
    if unit == "tokens":
        return usage
    if any(map(is_a_count, (*usage.values(), old.get("total")))):
        warn(span, "assumed_usage", unread_count(unit))
    return NOTHING


READER = Reader("calls", read, calls_among)
