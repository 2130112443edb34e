"""`otel/`: GenAI and OpenInference spans, as OTLP JSON or as Tempo and Jaeger export them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import pyarrow as pa

from llm_ledger.files.records import json_records
from llm_ledger.readers import Notice, Reader
from llm_ledger.usage.buckets import STATED_TOTAL, bucket_counts
from llm_ledger.usage.fields import (
    Call,
    amount,
    free_part,
    text,
)
from llm_ledger.usage.providers import biller_of_client, biller_of_id
from llm_ledger.usage.rows import each, read_calls
from llm_ledger.usage.spans import AGENT, MODEL, SPANS, calls_among
from llm_ledger.usage.tags import tag_of, tags_in
from llm_ledger.usage.totals import include_parts
from llm_ledger.usage.traces import Span, Traces, spans_in

_MODELS = (
    *("gen_ai.response.model", "llm.model_name", "embedding.model_name", "ai.response.model"),
    *("gen_ai.request.model", "ai.model.id"),
)
_PROVIDERS = (
    *("gen_ai.provider.name", "gen_ai.system", "llm.provider", "llm.system", "ai.model.provider"),
)
_ADDRESSES = ("server.address", "gen_ai.openai.api_base")
_TIERS = ("openai.response.service_tier", "gen_ai.openai.response.service_tier")
_COSTS = ("gen_ai.usage.cost", "llm.cost.total", "operation.cost")
_KINDS = ("gen_ai.operation.name", "openinference.span.kind", "llm.request.type", "ai.operationId")
_IDS = ("gen_ai.response.id", "ai.response.id")
_NAMED = frozenset(
    (*_MODELS, *_PROVIDERS, *_ADDRESSES, *_TIERS, *_COSTS, *_KINDS, *_IDS),
) | {"gen_ai.agent.name", "service.name", "error.type", "metadata"}
_USAGE = re.compile(r"(?:gen_ai\.usage|llm\.usage|llm\.token_count|ai\.usage)\.(.+)")
_MODEL_KIND = re.compile(
    r"chat|(?:text_)?completion|generate_content|embeddings?|responses?|llm|ai\.\w+\.do\w+"
)
_AGENT_KIND = re.compile(r"\w*(?:agent|workflow|chain|tool|task)\w*|ai\.\w+")


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    kind = "an export of OTLP, Tempo or Jaeger traces"
    return read_calls(json_records(path, Traces), _rows, kind, SPANS)


def _rows(traces: Traces) -> Iterable[Call | Notice]:
    if traces.resource_logs or traces.resource_metrics:
        return [Notice("skipped_row", "only spans are read, not OpenTelemetry's logs or metrics")]
    return each(_row, spans_in(traces, _is_wanted))


@lru_cache(maxsize=4096)
def _is_wanted(key: str) -> bool:
    return key in _NAMED or bool(_usage_name(key) or tag_of(key))


@lru_cache(maxsize=4096)
def _usage_name(key: str) -> str | None:
    return found[1] if (found := _USAGE.match(key)) else None


def _row(span: Span) -> Call:
    attributes = span.attributes
    row = tags_in(attributes, free_part(attributes, "metadata"), span.resource)
    row |= {"trace_id": span.trace_id, "span_id": span.span_id, "parent_id": span.parent_id}
    if not attributes:
        return row
    row["default_feature"] = text(attributes, "gen_ai.agent.name")
    row["model"] = text(attributes, *_MODELS)
    usage = {name: value for key, value in attributes.items() if (name := _usage_name(key))}
    row |= bucket_counts(usage)
    include_parts(row, row.get(STATED_TOTAL))
    has_usage = bool(row.get("input_tokens") or row.get("output_tokens"))
    row["role"] = _role(text(attributes, *_KINDS) or span.name, has_usage, bool(row["model"]))
    if not has_usage:
        row["input_tokens"] = row["output_tokens"] = None
    if not row["role"]:
        return row
    row["request_id"] = text(attributes, *_IDS)
    row["fallback_id"] = span.span_id and f"{span.trace_id}-{span.span_id}"
    row["provider"] = biller_of_id(row["request_id"]) or biller_of_client(
        text(attributes, *_PROVIDERS), text(attributes, *_ADDRESSES)
    )
    row["service_tier"] = text(attributes, *_TIERS)
    row["logged_cost"] = amount(attributes, *_COSTS)
    row["status"] = "error" if span.failed or "error.type" in attributes else "ok"
    service = text(span.resource, "service.name")
    row["service"] = None if not service or service.startswith("unknown_service") else service
    return row | span.start_time()


@lru_cache(maxsize=4096)
def _role(kind: str, has_usage: bool, has_model: bool) -> str | None:
    kind = kind.lower().partition(" ")[0]
    if _MODEL_KIND.fullmatch(kind):
        return MODEL if has_usage or has_model else None
    if not has_usage:
        return None
    return AGENT if _AGENT_KIND.fullmatch(kind) or not has_model else MODEL


READER = Reader("calls", read, calls_among)
