"""`responses/`: providers' response bodies and batch results, bare or beside generic fields."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

from llm_ledger.files.records import RowProblem, json_records
from llm_ledger.readers import Notice, Reader
from llm_ledger.readers.calls import generic_fields
from llm_ledger.usage.bodies import body_call, body_time
from llm_ledger.usage.fields import Call, Record, count, part, parts, text, unpack, utc_time
from llm_ledger.usage.providers import biller_of_id
from llm_ledger.usage.rows import Foreign, each, read_calls
from llm_ledger.usage.streams import add_event, is_event, joined
from llm_ledger.usage.tags import tags_in

_ENVELOPES = frozenset({"response", "result", "modelOutput"})
_BATCH_MARKS = frozenset({"custom_id", "recordId", "processed_time"})
_BODY_MARKS = frozenset(
    {"usage", "usageMetadata", "usage_metadata", "choices", "candidates", "meta", "error", "object"}
)
# A bare body's own fields, which only share their names with generic ones.
_BODY_FIELDS = frozenset({"status", "service_tier", "model", "user", "usage", "choices"})
_OPEN_STREAMS = 1000
_JOB = Notice("skipped_row", "a batch job is not a call: its calls are in its results")
_NO_RESPONSE = Notice("skipped_row", "a batch request has no response, and was not billed")


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    return read_calls(_whole_responses(path), _calls, "a log of providers' responses")


def _whole_responses(path: Path) -> Iterator[tuple[int, Any]]:
    """The file's records, with those that are events of one stream made into one."""
    streams: dict[str | None, tuple[int, dict[str, Any]]] = {}
    for number, line in json_records(path):
        is_bare = isinstance(line, RowProblem) or is_event(line)
        event = line if is_bare else part(line, "response") or line
        if isinstance(event, RowProblem) or not is_event(event):
            yield number, line
            continue
        stream = text(line, "request_id") or text(part(event, "response") or event, "id")
        if event.get("type") == "message_start" and stream in streams:
            yield streams.pop(stream)
        if stream not in streams:
            if not part(event, "message", "response") and "object" not in event:
                continue  # a piece of text, which names no response
            around = _beside(line) if is_bare else line
            streams[stream] = number, {**around, "response": {}}
        add_event(streams[stream][1]["response"], event)
        if len(streams) > _OPEN_STREAMS:
            yield streams.pop(next(iter(streams)))
    yield from streams.values()


def _calls(line: Record) -> Iterator[Call | Notice]:
    if (batch := part(line, "batch")) and "results" in line:  # a whole job, as ellmer saves it
        around = {"custom_id": None, "ts": batch.get("created_at")}
        results = [{**around, "result": result} for result in parts(line, "results")]
    elif line.get("object") == "list" and "usage" not in line:  # a page of stored completions
        results = [dict(body) for body in parts(line, "data")]
    elif line.get("object") == "batch" or line.get("type") == "message_batch":
        yield _JOB
        return
    else:
        results = [dict(line)]
    answered = [result for result in results if _is_answered(result)]
    yield from [_NO_RESPONSE] * (len(results) - len(answered))
    yield from each(_call, answered)


def _is_answered(line: Record) -> bool:
    return not _is_batch(line) or bool(_body(line))


def _is_batch(line: Record) -> bool:
    if not _BATCH_MARKS.isdisjoint(line):
        return not _ENVELOPES.isdisjoint(line) or _BODY_MARKS & line.keys() <= {"error"}
    # Gemini's envelope is a `key` beside the response or the error.
    return "key" in line and ("error" in line or "usageMetadata" in part(line, "response"))


def _body(line: Record) -> Record:
    if _ENVELOPES.isdisjoint(line) or "usage" in line:
        return {} if "error" in line and not _BATCH_MARKS.isdisjoint(line) else line
    if isinstance(line.get("response"), str):
        line = {"response": unpack(line, "response")}
    if events := parts(line, "response"):
        return joined(events)
    envelope = part(line, "response", "result", "modelOutput")
    if envelope.get("type") in ("errored", "canceled", "expired"):
        return {}
    if envelope.get("type") == "succeeded":
        return part(envelope, "message")
    if "body" in envelope:
        failed = (count(envelope, "status_code") or 200) >= 400
        body = {"id": envelope.get("request_id"), **part(envelope, "body")}
        return body | {"status": "failed"} if failed else body
    return envelope


def _beside(body: Record) -> Record:
    """What a logger added to a bare body. OpenRouter's `provider` is its host, not the biller."""
    fields = {name: value for name, value in body.items() if name not in _BODY_FIELDS}
    if biller_of_id(text(body, "id")) == "openrouter" or "is_byok" in part(body, "usage"):
        fields.pop("provider", None)
    return fields


def _call(line: Record) -> Call:
    body = _body(line)
    is_bare = body is line
    given = generic_fields(_beside(line) if is_bare else line)
    names_a_call = not is_bare and ("model" in given or "model" in body or "status" in given)
    if _BODY_MARKS.isdisjoint(body) and not names_a_call and not line.get("error"):
        raise Foreign("it has no `usage`, neither at the top nor under `response`")
    call = body_call(body, given.get("model"), given.get("provider"))
    call |= tags_in(part(line, "metadata"), part(body, "metadata"))
    if not call.get("user_id"):
        call["user_id"] = text(body, "user", "safety_identifier")
    if line.get("error"):
        call["status"] = "error"
    if _is_batch(line):
        call["service_tier"] = "batch"
        if "recordId" in line:
            call["provider"] = "bedrock"
    if "logged_at" not in given:
        call |= body_time(body) or utc_time(line, "processed_time")
    call |= given
    if not call["model"] and call.get("status") == "error":
        return call
    for name, column in (("ts", "logged_at"), ("model", "model")):
        if not call.get(column):
            call.setdefault(
                "problem", f"{name}: the response has none, so add `{name}` to its line"
            )
    return call


READER = Reader("calls", read)
