"""The spans in an OTLP, Tempo or Jaeger document. Only the attributes asked for are decoded."""

import base64
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from llm_ledger.usage.fields import Record
from llm_ledger.usage.rows import Foreign

_decode = msgspec.json.Decoder().decode


class Span(NamedTuple):
    trace_id: str | None
    span_id: str | None
    parent_id: str | None
    name: str
    started: int | float | str | None  # since 1970, in nanoseconds or in Jaeger's microseconds
    failed: bool
    attributes: Record
    resource: Record


class _Part(msgspec.Struct, rename="camel", gc=False):
    pass


class _Attribute(_Part):
    key: str = ""
    value: msgspec.Raw = msgspec.Raw(b"null")


class _Status(_Part):
    code: int | str | None = None


class _OtlpSpan(_Part):
    trace_id: str | None = None
    span_id: str | None = None
    parent_span_id: str | None = None
    name: str | None = None
    start_time_unix_nano: int | float | str | None = None
    status: _Status | None = None
    attributes: list[_Attribute] | None = None


class _Scope(_Part):
    spans: list[_OtlpSpan] | None = None


class _Resource(_Part):
    attributes: list[_Attribute] | None = None


class _Batch(_Part):
    resource: _Resource | None = None
    scope_spans: list[_Scope] | None = None
    instrumentation_library_spans: list[_Scope] | None = None


class _Reference(_Part):
    ref_type: str | None = None
    span_id: str | None = msgspec.field(default=None, name="spanID")


class _JaegerSpan(_Part):
    trace_id: str | None = msgspec.field(default=None, name="traceID")
    span_id: str | None = msgspec.field(default=None, name="spanID")
    process_id: str | None = msgspec.field(default=None, name="processID")
    operation_name: str | None = None
    start_time: int | float | str | None = None
    references: list[_Reference] | None = None
    tags: list[_Attribute] | None = None


class _Process(_Part):
    service_name: str | None = None
    tags: list[_Attribute] | None = None


class Traces(_Part):
    resource_spans: list[_Batch] | None = None
    batches: list[_Batch] | None = None  # Tempo
    trace: "Traces | None" = None  # Tempo's second API
    result: "Traces | None" = None  # Jaeger's third
    data: "list[Traces] | None" = None  # Jaeger
    spans: list[_JaegerSpan] | None = None
    processes: dict[str, _Process] | None = None


def spans_in(traces: Traces, is_wanted: Callable[[str], bool]) -> Iterator[Span]:
    def attributes(listed: list[_Attribute] | None) -> dict[str, Any]:
        return {item.key: _value(item.value) for item in listed or () if is_wanted(item.key)}

    if traces == Traces():
        raise Foreign("it lacks `resourceSpans`, `batches` and `data[].spans`")
    for inner in (traces.trace, traces.result, *(traces.data or ())):
        if inner:
            yield from spans_in(inner, is_wanted)
    for batch in traces.resource_spans or traces.batches or ():
        resource = attributes(batch.resource.attributes if batch.resource else None)
        for scope in batch.scope_spans or batch.instrumentation_library_spans or ():
            for span in scope.spans or ():
                yield Span(
                    _hex(span.trace_id, 32),
                    _hex(span.span_id, 16),
                    _hex(span.parent_span_id, 16),
                    span.name or "",
                    span.start_time_unix_nano,
                    span.status is not None and span.status.code in (2, "STATUS_CODE_ERROR"),
                    attributes(span.attributes),
                    resource,
                )
    resources = {
        name: {"service.name": process.service_name, **attributes(process.tags)}
        for name, process in (traces.processes or {}).items()
    }
    for jaeger in traces.spans or ():
        parents = [link.span_id for link in jaeger.references or () if link.ref_type == "CHILD_OF"]
        yield Span(
            _hex(jaeger.trace_id, 32),
            _hex(jaeger.span_id, 16),
            _hex(parents[0], 16) if parents else None,
            jaeger.operation_name or "",
            jaeger.start_time,
            any(tag.key == "error" and _value(tag.value) for tag in jaeger.tags or ()),
            attributes(jaeger.tags),
            resources.get(jaeger.process_id or "", {}),
        )


def _value(raw: msgspec.Raw) -> Any:
    """OTLP wraps a value in its type: `{"intValue": "7"}`."""
    try:
        value = _decode(raw)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    if not isinstance(value, dict):
        return value
    if isinstance(number := value.get("intValue"), str) and number.isdecimal():
        return int(number[:30])
    return next((found for found in value.values() if found is not None), None)


def _hex(span_id: str | None, digits: int) -> str | None:
    """One id is base64 in Tempo, and has lost its leading zeros in Jaeger."""
    if not span_id:
        return None
    if span_id[-1] == "=":
        with suppress(ValueError):
            span_id = base64.b64decode(span_id).hex()
    return span_id.lower().zfill(digits) if span_id.strip("0") else None
