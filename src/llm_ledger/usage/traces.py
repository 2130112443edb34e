"""The spans in an OTLP, Tempo or Jaeger document. Only the attributes asked for are kept."""

import base64
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import msgspec

from llm_ledger.usage.fields import BadField, Call, Record, in_utc, utc_time
from llm_ledger.usage.rows import Foreign

_EPOCH = datetime(1970, 1, 1)
_YEAR_2100 = 4_102_444_800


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

    def start_time(self) -> Call:
        """Both formats count from 1970. Any other spelling takes the slower, general way."""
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


class _Attribute(_Part):
    key: str = ""
    value: _Value | None = None


class _Tag(_Part):
    key: str = ""
    value: Any = None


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
    tags: list[_Tag] | None = None


class _Process(_Part):
    service_name: str | None = None
    tags: list[_Tag] | None = None


class Traces(_Part):
    resource_spans: list[_Batch] | None = None
    batches: list[_Batch] | None = None  # Tempo
    trace: "Traces | None" = None  # Tempo's second API
    result: "Traces | None" = None  # Jaeger's third
    data: "list[Traces] | None" = None  # Jaeger
    spans: list[_JaegerSpan] | None = None
    processes: dict[str, _Process] | None = None
    # The collector's file exporter may write these between the traces.
    resource_logs: list[msgspec.Raw] | None = None
    resource_metrics: list[msgspec.Raw] | None = None


def spans_in(traces: Traces, is_wanted: Callable[[str], bool]) -> Iterator[Span]:
    def attributes(listed: list[_Attribute] | None) -> dict[str, Any]:
        return {
            item.key: value.string_value or value.int_value or value.double_value
            for item in listed or ()
            if (value := item.value) and is_wanted(item.key)
        }

    def tags(listed: list[_Tag] | None) -> dict[str, Any]:
        return {tag.key: tag.value for tag in listed or () if is_wanted(tag.key)}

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
                    1000,
                    span.status is not None and span.status.code in (2, "STATUS_CODE_ERROR"),
                    attributes(span.attributes),
                    resource,
                )
    resources = {
        name: {"service.name": process.service_name, **tags(process.tags)}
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
            1,
            any(tag.key == "error" and tag.value in (True, "true") for tag in jaeger.tags or ()),
            tags(jaeger.tags),
            resources.get(jaeger.process_id or "", {}),
        )


def _hex(span_id: str | None, digits: int) -> str | None:
    """One id is base64 in Tempo, and has lost its leading zeros in Jaeger."""
    if not span_id:
        return None
    if span_id[-1] == "=":
        with suppress(ValueError):
            span_id = base64.b64decode(span_id).hex()
    return span_id.lower().zfill(digits) if span_id.strip("0") else None
