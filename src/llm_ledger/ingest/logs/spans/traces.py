"""The spans in an OTLP, Tempo or Jaeger document, or as an SDK prints them.

Only the attributes asked for are kept.
"""

import base64
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from llm_ledger.ingest.logs.fields import BadField, Call, Record, in_utc, text, utc_time

_EPOCH = datetime(1970, 1, 1)
_YEAR_2100 = 4_102_444_800
_ERROR = (2, "STATUS_CODE_ERROR", "ERROR", "error")
_JAEGER_OWN = frozenset(
    {"error", "otel.scope.name", "otel.library.name", "otel.status_description"}
)


class Span(NamedTuple):
    trace_id: str | None
    span_id: str | None
    parent_id: str | None
    name: str
    started: int | float | str | None
    ticks_a_microsecond: int
    failed: bool
    attributes: Record
    resource: Record
    scope: str = ""  # the instrumentation that wrote it
    error: str = ""  # the status's message

    def start_time(self) -> Call:
        """OTLP and Jaeger count from 1970. Any other spelling takes the slower, general way."""
        if len(digits := str(self.started)) < 20 and digits.isdecimal():
            microseconds = int(digits) // self.ticks_a_microsecond
            if 10**15 < microseconds < _YEAR_2100 * 10**6:
                return in_utc(_EPOCH + timedelta(0, 0, microseconds), "utc")
        if not self.started:
            raise BadField("startTime: is empty")
        return utc_time({"startTime": self.started}, "startTime")


class _Part(msgspec.Struct, rename="camel", gc=False):
    pass


class _Value(_Part):
    string_value: Any = None
    int_value: Any = None
    double_value: Any = None
    bool_value: Any = None


class _Attribute(_Part):
    key: str = ""
    value: _Value | None = None


class _Tag(_Part):
    key: str = ""
    value: Any = None


class _Status(_Part):
    code: int | str | None = None
    status_code: int | str | None = msgspec.field(default=None, name="status_code")
    message: Any = None
    description: Any = None


class _OtlpSpan(_Part):
    trace_id: str | None = None
    span_id: str | None = None
    parent_span_id: str | None = None
    name: str | None = None
    start_time_unix_nano: int | float | str | None = None
    status: _Status | None = None
    attributes: list[_Attribute] | None = None


class _Library(_Part):
    name: str | None = None


class _Scope(_Part):
    scope: _Library | None = None
    instrumentation_library: _Library | None = None
    spans: list[_OtlpSpan] | None = None


class _Resource(_Part):
    attributes: list[_Attribute] | dict[str, Any] | None = None


class _Batch(_Part):
    resource: _Resource | None = None
    scope_spans: list[_Scope] | None = None
    instrumentation_library_spans: list[_Scope] | None = None


class _Reference(_Part):
    ref_type: str | None = None
    span_id: str | None = msgspec.field(default=None, name="spanID")


class _Context(msgspec.Struct, gc=False):
    trace_id: int | str | None = None
    span_id: int | str | None = None


class _ListedSpan(_Part):
    """Jaeger's span, or the SDK's `to_json()`: both are listed under `spans`."""

    trace_id: str | None = msgspec.field(default=None, name="traceID")
    span_id: str | None = msgspec.field(default=None, name="spanID")
    process_id: str | None = msgspec.field(default=None, name="processID")
    operation_name: str | None = None
    start_time: int | float | str | None = None
    references: list[_Reference] | None = None
    tags: list[_Tag | str] | dict[str, Any] | None = None

    name: str | None = None
    context: _Context | None = None
    parent: _Context | None = None
    parent_id: int | str | None = msgspec.field(default=None, name="parent_id")
    started: int | float | str | None = msgspec.field(default=None, name="start_time")
    status: _Status | str | int | None = None
    attributes: list[_Attribute] | dict[str, Any] | None = None
    resource: _Resource | None = None
    scope: _Library | None = msgspec.field(default=None, name="instrumentation_scope")


class _Process(_Part):
    service_name: str | None = None
    tags: list[_Tag] | None = None


class Traces(_ListedSpan):
    """A document of spans, or one span that stands alone."""

    resource_spans: list[_Batch] | None = None
    batches: list[_Batch] | None = None  # Tempo
    trace: "Traces | None" = None  # Tempo's second API
    result: "Traces | None" = None  # Jaeger's third
    data: "list[Traces] | None" = None  # Jaeger
    spans: list[_ListedSpan] | None = None
    processes: dict[str, _Process] | None = None
    # The collector's file exporter may write these between the traces.
    resource_logs: list[msgspec.Raw] | None = None
    resource_metrics: list[msgspec.Raw] | None = None


def spans_in(traces: Traces, is_wanted: Callable[[str], bool]) -> Iterator[Span | None]:
    """None stands for a record that is no span of a known shape."""
    batches = traces.resource_spans or traces.batches
    for batch in batches or ():
        yield from _otlp_spans(batch, is_wanted)
    if batches:
        return
    documents = [inner for inner in (traces.trace, traces.result, *(traces.data or ())) if inner]
    for inner in documents:
        yield from spans_in(inner, is_wanted)
    resources = {
        name: {"service.name": process.service_name, **_tags(process.tags, is_wanted)}
        for name, process in (traces.processes or {}).items()
    }
    for span in traces.spans or ():
        if span.operation_name or span.span_id:
            yield _jaeger_span(span, resources, is_wanted)
        else:
            yield _sdk_span(span, is_wanted)
    lists = (traces.resource_spans, traces.batches, traces.data, traces.spans)
    signals = (traces.resource_logs, traces.resource_metrics)
    if not documents and all(items is None for items in (*lists, *signals)):
        yield _sdk_span(traces, is_wanted)


def _otlp_spans(batch: _Batch, is_wanted: Callable[[str], bool]) -> Iterator[Span]:
    resource = _attributes(batch.resource.attributes, is_wanted) if batch.resource else {}
    for scope in batch.scope_spans or batch.instrumentation_library_spans or ():
        library = scope.scope or scope.instrumentation_library
        for span in scope.spans or ():
            yield Span(
                _hex(span.trace_id, 32),
                _hex(span.span_id, 16),
                _hex(span.parent_span_id, 16),
                span.name or "",
                span.start_time_unix_nano,
                1000,
                span.status is not None and span.status.code in _ERROR,
                _attributes(span.attributes, is_wanted),
                resource,
                (library and library.name) or "",
                _message(span.status),
            )


def _jaeger_span(
    span: _ListedSpan, resources: dict[str, dict[str, Any]], is_wanted: Callable[[str], bool]
) -> Span | None:
    if isinstance(span.tags, dict) or span.attributes:
        return None
    parents = [link.span_id for link in span.references or () if link.ref_type == "CHILD_OF"]
    about = _tags(span.tags, _JAEGER_OWN.__contains__)
    return Span(
        _hex(span.trace_id, 32),
        _hex(span.span_id, 16),
        _hex(parents[0], 16) if parents else None,
        span.operation_name or "",
        span.start_time,
        1,
        about.get("error") in (True, "true"),
        _tags(span.tags, is_wanted),
        resources.get(span.process_id or "", {}),
        text(about, "otel.scope.name", "otel.library.name") or "",
        text(about, "otel.status_description") or "",
    )


def _sdk_span(span: _ListedSpan, is_wanted: Callable[[str], bool]) -> Span | None:
    if not (span.context and span.context.span_id):
        return None
    status = span.status
    return Span(
        _hex(span.context.trace_id, 32),
        _hex(span.context.span_id, 16),
        _hex(span.parent.span_id if span.parent else span.parent_id, 16),
        span.name or "",
        span.started,
        1000,
        ((status.status_code or status.code) if isinstance(status, _Status) else status) in _ERROR,
        _attributes(span.attributes, is_wanted),
        _attributes(span.resource.attributes, is_wanted) if span.resource else {},
        (span.scope and span.scope.name) or "",
        _message(status),
    )


def _message(status: _Status | str | int | None) -> str:
    return str(status.message or status.description or "") if isinstance(status, _Status) else ""


def _attributes(
    given: list[_Attribute] | dict[str, Any] | None, is_wanted: Callable[[str], bool]
) -> dict[str, Any]:
    if isinstance(given, dict):
        return {key: value for key, value in flattened(given).items() if is_wanted(key)}
    return {
        item.key: value.string_value or value.int_value or _other_value(value)
        for item in given or ()
        if (value := item.value) and is_wanted(item.key)
    }


def _other_value(value: _Value) -> Any:
    """Zero and false are values too."""
    others = (value.int_value, value.double_value, value.bool_value)
    return next((other for other in others if other is not None), None)


def flattened(nested: Record, prefix: str = "") -> dict[str, Any]:
    """`{"a": {"b": 1}}` as `{"a.b": 1}`."""
    flat: dict[str, Any] = {}
    for key, value in nested.items():
        if isinstance(value, dict):
            flat |= flattened(value, f"{prefix}{key}.")
        else:
            flat[f"{prefix}{key}"] = value
    return flat


def _tags(listed: Iterable[_Tag | str] | None, is_wanted: Callable[[str], bool]) -> dict[str, Any]:
    return {
        tag.key: tag.value for tag in listed or () if isinstance(tag, _Tag) and is_wanted(tag.key)
    }


@lru_cache(maxsize=1024)  # the spans of a trace lie close together, and repeat its ids
def _hex(span_id: int | str | None, digits: int) -> str | None:
    """One id is base64 in Tempo, has lost its zeros in Jaeger, and is a number in the SDK."""
    if not span_id:
        return None
    if isinstance(span_id, int):
        span_id = f"{span_id:x}"
    elif span_id[-1] == "=":
        with suppress(ValueError):
            span_id = base64.b64decode(span_id).hex()
    span_id = span_id.lower().removeprefix("0x")
    return span_id.zfill(digits) if span_id.strip("0") else None
