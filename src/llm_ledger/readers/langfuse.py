"""`langfuse/`: observations and their traces, from the blob export, the API or the UI."""

import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from llm_ledger.readers import Notice, Reader
from llm_ledger.usage.disjoint import add_disjoint_usage
from llm_ledger.usage.exports import Export, listed, normalised
from llm_ledger.usage.fields import (
    BadField,
    Call,
    Record,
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
from llm_ledger.usage.providers import biller_of_client, biller_of_id
from llm_ledger.usage.rows import each, read_calls
from llm_ledger.usage.spans import AGENT, MODEL, SPANS, TRACE_ROW, calls_among
from llm_ledger.usage.tags import labels, tags_in

_REQUIRED = ("id", "type", "start_time")
_OPTIONAL = (
    *("trace_id", "parent_observation_id", "updated_at", "level", "timestamp", "value"),
    *("data_type", "provided_model_name", "model", "model_parameters", "usage_details", "usage"),
    *("unit", "input_usage", "output_usage", "prompt_tokens", "completion_tokens"),
    *("total_cost", "calculated_total_cost", "name", "trace_name", "user_id", "session_id"),
    *("metadata", "tags", "trace_tags"),
)
_OLD_USAGE = frozenset({"usage", "input_usage", "prompt_tokens"})
_LITELLM_ID = re.compile(r"time-[\d-]+_(.+)")


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    export = Export(path, _REQUIRED, _OPTIONAL)

    def spans(record: Record) -> Iterator[Call]:
        rows = (row for item in listed(record, "data") for row in _with_observations(item))
        return filter(None, each(lambda row: _span(row, export), rows))

    return read_calls(export.rows(), spans, "an export of Langfuse observations", SPANS)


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
    if usage := json_part(row, "usage_details") or _old_usage(row, export):
        add_disjoint_usage(span, usage)
    if word(row, "type") in ("generation", "embedding"):
        has_usage = "input_tokens" in span or "output_tokens" in span
        span["role"] = MODEL if span["model"] or has_usage else None
        if not span["role"]:
            warn(span, "skipped_row", "a generation has no model and no usage")
    elif span.get("input_tokens") or span.get("output_tokens"):
        span["role"] = AGENT
    if not span.get("role"):
        return span
    attributes, parameters = part(metadata, "attributes"), free_part(row, "model_parameters")
    from_litellm = _LITELLM_ID.fullmatch(span["span_id"] or "")
    span["request_id"] = from_litellm[1] if from_litellm else text(attributes, "gen_ai.response.id")
    span["fallback_id"] = span["span_id"]
    span["provider"] = biller_of_id(span["request_id"]) or biller_of_client(
        text(metadata, "ls_provider"), text(attributes, "server.address")
    )
    span["service_tier"] = text(parameters, "service_tier")
    span["status"] = "error" if word(row, "level") == "error" else "ok"
    span["logged_cost"] = export.amount(row, "total_cost", "calculated_total_cost")
    return span | export.time(row, "start_time")


def _tags(row: Record, metadata: Record, trace_name: str) -> Call:
    try:
        tag_list = unpack(row, "tags") or unpack(row, "trace_tags")
    except BadField:
        tag_list = None
    own = {"user_id": row.get("user_id"), "session_id": row.get("session_id")}
    return tags_in(
        own,
        metadata,
        labels(tag_list),
        part(metadata, "attributes"),
        part(metadata, "resourceAttributes"),
    ) | {"default_feature": text(row, trace_name)}


def _old_usage(row: Record, export: Export) -> Record:
    if _OLD_USAGE.isdisjoint(row):
        return {}
    usage = free_part(row, "usage")
    if (text(usage, "unit") or text(row, "unit") or "TOKENS") != "TOKENS":
        return {}
    return {
        side: count(usage, side) or export.count(row, f"{side}_usage") or export.count(row, name)
        for side, name in (("input", "prompt_tokens"), ("output", "completion_tokens"))
    }


READER = Reader("calls", read, calls_among)
