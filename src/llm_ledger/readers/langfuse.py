"""`langfuse/`: observations and their traces, from the blob export, the API or the UI."""

import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from llm_ledger.readers import Notice, Reader
from llm_ledger.usage.buckets import STATED_TOTAL, bucket_counts, bucket_of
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
)
from llm_ledger.usage.providers import biller_of_client, biller_of_id
from llm_ledger.usage.rows import each, read_calls
from llm_ledger.usage.spans import AGENT, MODEL, SPANS, calls_among
from llm_ledger.usage.tags import labels, tags_in
from llm_ledger.usage.totals import include_parts

_REQUIRED = ("id", "type", "start_time")
# The trace's own row is the root above its observations.
_ROOT = "trace"
# Langfuse's buckets are disjoint. These come from SDKs and tracers, and are inside their wholes.
_INSIDE = re.compile(r"details|^cached_?[cC]ontent|^prompt_cache_")
_CACHE = ("cached_tokens", "cache_write_tokens")
_LITELLM_ID = re.compile(r"time-[\d-]+_(.+)")


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    export = Export(path, _REQUIRED)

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
        trace = {"trace_id": text(row, "id"), "span_id": _ROOT}
        return _tags(row, free_part(row, "metadata"), "name") | trace
    export.require(row)
    metadata = free_part(row, "metadata")
    span = _tags(row, metadata, "trace_name") | {
        "trace_id": text(row, "trace_id"),
        "span_id": text(row, "id"),
        "parent_id": text(row, "parent_observation_id") or _ROOT,
        "updated_at": text(row, "updated_at"),
        "model": text(row, "provided_model_name", "model"),
    }
    _add_usage(span, row, export)
    if str(row["type"]).upper() in ("GENERATION", "EMBEDDING"):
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
    span["status"] = "error" if row.get("level") == "ERROR" else "ok"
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


def _add_usage(span: Call, row: Record, export: Export) -> None:
    usage = json_part(row, "usage_details") or _old_usage(row, export)
    counts = bucket_counts(usage)
    if not any(counts.values()):  # Langfuse writes 0 for usage that it never saw
        return
    span |= counts
    apart = bucket_counts({key: usage[key] for key in usage if not _INSIDE.search(key)})
    if count(usage, "input_cache_creation_5m", "input_cache_creation_1h") is not None:
        _add_unsplit_writes(span, apart, usage)
    more_in = sum(
        apart.get(name, 0) for name in (*_CACHE, "input_audio_tokens", "input_image_tokens")
    )
    more_out = sum(
        apart.get(name, 0)
        for name in ("reasoning_tokens", "output_audio_tokens", "output_image_tokens")
    )
    for key in usage:
        if not bucket_of(key) and not _INSIDE.search(key) and (tokens := count(usage, key)):
            if key.startswith("input_"):
                more_in += tokens
            elif key.startswith("output_"):
                more_out += tokens
            else:
                warn(span, "missing_usage", f"the usage `{key[:40]}` is not known, nor priced")
    # A client can send overlapping buckets. Its total then shows which are really apart.
    bare = counts.get("input_tokens", 0) + counts.get("output_tokens", 0)
    gap = counts[STATED_TOTAL] - bare if STATED_TOTAL in counts else None
    if gap != more_in + more_out and gap in (0, more_in, more_out):
        more_in, more_out = (more_in, 0) if gap == more_in else (0, gap or 0)
    span["input_tokens"] = counts.get("input_tokens", 0) + more_in
    span["output_tokens"] = counts.get("output_tokens", 0) + more_out
    # Without a total from the client, Langfuse adds up every key, overlapping or not.
    added_up = sum(count(usage, key) or 0 for key in usage if key != "total")
    stated = counts.get(STATED_TOTAL)
    include_parts(span, None if stated == added_up else stated)


def _add_unsplit_writes(span: Call, apart: Call, usage: Record) -> None:
    """Beside the buckets of each cache life, the plain one holds the rest, or else repeats them."""
    by_life = sum(count(usage, f"input_cache_creation_{life}") or 0 for life in ("5m", "1h"))
    if (rest := count(usage, "input_cache_creation") or 0) not in (0, by_life):
        span["cache_write_tokens"] = apart["cache_write_tokens"] = by_life + rest


def _old_usage(row: Record, export: Export) -> Record:
    usage = free_part(row, "usage")
    if (text(usage, "unit") or text(row, "unit") or "TOKENS") != "TOKENS":
        return {}
    return {
        side: count(usage, side) or export.count(row, f"{side}_usage") or export.count(row, name)
        for side, name in (("input", "prompt_tokens"), ("output", "completion_tokens"))
    }


READER = Reader("calls", read, calls_among)
