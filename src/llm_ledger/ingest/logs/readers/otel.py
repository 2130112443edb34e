"""`otel/`: spans of model calls, as OTLP JSON, from Tempo or Jaeger, or as an SDK prints them."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import pyarrow as pa

from llm_ledger.ingest.formats.records import json_records
from llm_ledger.ingest.logs.fields import BadField, Call, Record, free_part, text
from llm_ledger.ingest.logs.litellm.calls import as_batch_job
from llm_ledger.ingest.logs.litellm.rereads import is_batch_job, mark_stored
from llm_ledger.ingest.logs.rows import Foreign, each, read_calls
from llm_ledger.ingest.logs.spans.attributes import add_counts, has_counts, is_like_usage, usage_of
from llm_ledger.ingest.logs.spans.billing import (
    BILLING_KEYS,
    COSTS,
    REQUESTED_MODELS,
    add_biller,
    add_terms,
)
from llm_ledger.ingest.logs.spans.calls import EXTRA, MODEL, SPANS, STEP, calls_among, in_tree
from llm_ledger.ingest.logs.spans.kinds import KINDS, kind_of, role_of, warn_of_half_counts
from llm_ledger.ingest.logs.spans.traces import Span, Traces, spans_in
from llm_ledger.ingest.logs.tags import tag_of, tags_in
from llm_ledger.ingest.logs.usage.providers import response_id
from llm_ledger.ingest.logs.usage.unread import is_a_count
from llm_ledger.ingest.reader import Notice, Reader, Unreadable

_FORMATS = "an export of OTLP, Tempo or Jaeger traces, nor spans as an SDK prints them"
_NO_SPAN = "it lacks `resourceSpans`, `batches`, `data[].spans` and `context.span_id`"
_OTHER_SIGNAL = Notice("skipped_row", "only spans are read, not OpenTelemetry's logs or metrics")

_MODELS = (
    *("gen_ai.response.model", "llm.model_name", "embedding.model_name", "ai.response.model"),
    *(*REQUESTED_MODELS, "langfuse.observation.model.name"),
)
# Any span may have these, so they name a model only beside its counts.
_LOOSE_MODELS = ("model", "model_name")
_CALL_TYPES = ("litellm.call_type", "llm.request.type")
_IDS = ("gen_ai.response.id", "ai.response.id")
_NAMED = BILLING_KEYS | {
    *(*_MODELS, *_LOOSE_MODELS, *KINDS, *_CALL_TYPES, *_IDS, "litellm.call_id"),
    *("gen_ai.output.type", "gen_ai.agent.name", "service.name", "metadata"),
}
# The spans that Anthropic's API puts under that of a request.
_PARTS_OF_A_REQUEST = {"anthropic.model_request": STEP, "anthropic.compaction": EXTRA}
# Ids of a request or a run, which no response body has: Claude Code's, Vercel's and LangChain's.
_NOT_A_RESPONSE_ID = ("req_", "aitxt-", "aiobj-", "run-", "lc_run-")


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    has_spans = has_other_signals = False

    def rows(traces: Traces) -> Iterator[Call | Notice]:
        nonlocal has_spans, has_other_signals
        if traces.resource_logs or traces.resource_metrics:
            has_other_signals = True
            yield _OTHER_SIGNAL
        spans = list(spans_in(traces, _is_wanted))
        if spans and not any(spans):
            raise Foreign(_NO_SPAN)
        has_spans = has_spans or bool(spans)
        yield from each(_row, spans)

    yield from read_calls(json_records(path, Traces), rows, _FORMATS, SPANS)
    if has_other_signals and not has_spans:
        raise Unreadable(
            "it has OpenTelemetry's logs or metrics and no span: export traces, or move it"
        )


@lru_cache(maxsize=4096)
def _is_wanted(key: str) -> bool:
    return key in _NAMED or is_like_usage(key) or bool(tag_of(key))


def _row(span: Span | None) -> Call:
    if span is None:
        raise BadField("spans: one is of no known shape")
    attributes = span.attributes
    row = tags_in(attributes, free_part(attributes, "metadata"), span.resource)
    row |= {"trace_id": span.trace_id, "span_id": span.span_id, "parent_id": span.parent_id}
    if not attributes:
        return row
    row["default_feature"] = text(attributes, "gen_ai.agent.name")
    model = text(attributes, *_MODELS)
    if not (model or has_counts(attributes)):
        return row
    row["model"] = model or text(attributes, *_LOOSE_MODELS)
    kind = kind_of(span)
    row["request_id"] = response_id(text(attributes, *_IDS))
    add_biller(row, attributes)
    usage = usage_of(attributes)
    add_counts(row, span, usage, role_of(kind, False, bool(row["model"])) == MODEL)
    has_usage = bool(row.get("input_tokens") or row.get("output_tokens"))
    if not has_usage:
        row |= {"input_tokens": None, "output_tokens": None, "model": model}
    is_billed = has_usage or bool(model and (row.get("web_searches") or _has_cost(attributes)))
    row["role"] = role_of(kind, is_billed, bool(row["model"]))
    if row["role"]:
        row["role"] = _PARTS_OF_A_REQUEST.get(span.name, row["role"])
        _add_call(row, span, usage, kind)
    return in_tree(row)


def _add_call(row: Call, span: Span, usage: Record, kind: str) -> None:
    attributes = span.attributes
    row.setdefault("input_tokens", None)
    request_id = row["request_id"]
    if request_id and (
        request_id.startswith(_NOT_A_RESPONSE_ID) or request_id == attributes.get("litellm.call_id")
    ):
        row["is_logger_id"] = True
    row["fallback_id"] = span.span_id and f"{span.trace_id}-{span.span_id}"
    if row["model"]:
        row["model"] = row["model"].removesuffix("[1m]")  # Claude Code's mark of a long window
    add_terms(row, span, usage)
    warn_of_half_counts(row, kind)
    if span.scope.startswith("litellm") or span.name == "litellm_request":
        _add_stored(row, attributes, text(attributes, *_CALL_TYPES) or kind)
    service = text(span.resource, "service.name")
    row["service"] = None if not service or service.startswith("unknown_service") else service
    row |= span.start_time()


def _add_stored(row: Call, attributes: Record, call_type: str) -> None:
    """LiteLLM traces each retrieval of a batch or a response with its tokens."""
    if is_batch_job(call_type) and row["input_tokens"]:
        as_batch_job(row, free_part(attributes, "hidden_params"))
    mark_stored(row, call_type, text(attributes, *_IDS))


def _has_cost(attributes: Record) -> bool:
    return any(is_a_count(attributes.get(key)) for key in COSTS)


READER = Reader("calls", read, calls_among)
