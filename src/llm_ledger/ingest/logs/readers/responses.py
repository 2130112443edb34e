"""`responses/`: providers' response bodies and batch results, bare or beside generic fields."""

from collections.abc import Iterator
from pathlib import Path

import duckdb
import pyarrow as pa

from llm_ledger.ingest.formats.records import json_records
from llm_ledger.ingest.logs.fields import (
    Call,
    Record,
    count,
    part,
    parts,
    text,
    unpack,
    utc_time,
    warn,
)
from llm_ledger.ingest.logs.readers.calls import generic_fields
from llm_ledger.ingest.logs.responses.bodies import (
    body_call,
    body_id,
    body_model,
    body_time,
    warn_of_half_usage,
)
from llm_ledger.ingest.logs.responses.events import UNFINISHED, is_unfinished, progress
from llm_ledger.ingest.logs.responses.jobs import job_in, job_model, job_start, results_in
from llm_ledger.ingest.logs.responses.streams import joined, whole_responses
from llm_ledger.ingest.logs.rows import Foreign, each, read_calls
from llm_ledger.ingest.logs.tags import tags_in
from llm_ledger.ingest.logs.usage.providers import biller_of_id, region_of_host, response_id
from llm_ledger.ingest.logs.usage.terms import add_window
from llm_ledger.ingest.queries import queried
from llm_ledger.ingest.reader import Notice, Reader
from llm_ledger.schema import CALLS

_ENVELOPES = frozenset({"response", "result", "modelOutput"})
_BATCH_MARKS = frozenset({"custom_id", "recordId", "processed_time"})
_BODY_MARKS = frozenset(
    {"usage", "usageMetadata", "usage_metadata", "choices", "candidates", "meta", "error", "object"}
)
# A bare body's own fields, which only share their names with generic ones.
_BODY_FIELDS = frozenset({"status", "service_tier", "model", "user", "usage", "choices"})
# The generic fields that a saved job hands down to its results.
_OF_A_WHOLE_JOB = (
    *("ts", "timestamp", "provider", "region", "team", "biz_line", "feature"),
    *("user_id", "session_id", "operation_id", "api_key"),
)
_JOB = Notice("skipped_row", "a batch job is not a call: its calls are in its results")
_NO_RESPONSE = Notice("skipped_row", "a batch request has no response, and was not billed")
_ROWS = pa.schema([*CALLS, ("progress", pa.string())])


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    lines = whole_responses(json_records(path), _beside)
    return read_calls(lines, _calls, "a log of providers' responses", _ROWS)


def _calls(line: Record | Notice) -> Iterator[Call | Notice]:
    if isinstance(line, Notice):
        return iter([line])
    if job := job_in(line):
        return _calls_of_job(line, job)
    if line.get("object") == "list" and "usage" not in line:  # a page of stored completions
        return _calls_of_results(parts(line, "data"))
    return iter([_call(line) if _is_answered(line) else _NO_RESPONSE])


def _calls_of_job(line: Record, job: Record) -> Iterator[Call | Notice]:
    if not (results := results_in(line, job)):
        return iter([_JOB])
    around = {name: line[name] for name in _OF_A_WHOLE_JOB if name in line}
    around["job_model"] = job_model(job)
    if not (line.get("ts") or line.get("timestamp")):
        around["ts"] = job_start(line, job) or None
    return _calls_of_results([{**around, **result} for result in results])


def _calls_of_results(results: list[Record]) -> Iterator[Call | Notice]:
    answered = [result for result in results if _is_answered(result)]
    yield from [_NO_RESPONSE] * (len(results) - len(answered))
    yield from each(_call, answered)


def _is_answered(line: Record) -> bool:
    return not _is_batch(line) or bool(_body(line))


def _is_batch(line: Record) -> bool:
    if not _BATCH_MARKS.isdisjoint(line):
        return not _ENVELOPES.isdisjoint(line) or _BODY_MARKS & line.keys() <= {"error"}
    # Gemini's envelope is a `key` beside the response or the error.
    return "key" in line and (
        "error" in line or bool(part(part(line, "response"), "usageMetadata", "usage_metadata"))
    )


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
        body = {"http_request_id": envelope.get("request_id"), **part(envelope, "body")}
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
    model = given.get("model") or body_model(body) or text(line, "job_model")
    call = body_call(body, model, given.get("provider"))
    call["progress"] = progress(body)
    if not call["progress"] and is_unfinished(body):
        warn(call, "assumed_usage", UNFINISHED)
    for request in (body, line, part(line, "request")):
        add_window(call, request)
    if address := text(line, "base_url", "api_base"):
        call["region"] = call.get("region") or region_of_host(address)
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
    if (own_id := body_id(body)) != (logged_id := call["request_id"]) or not own_id:
        call["request_id"] = response_id(logged_id) or text(body, "http_request_id")
        call["is_logger_id"] = call["request_id"] != own_id
    warn_of_half_usage(call, body)
    if not call["model"] and call.get("status") == "error":
        return call
    for name, column in (("ts", "logged_at"), ("model", "model")):
        if not call.get(column):
            call.setdefault(
                "problem", f"{name}: the response has none, so add `{name}` to its line"
            )
    return call


def _last_chunks(calls: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    return queried(calls, "logged_calls", "logs/responses/chunks.sql", unfinished=UNFINISHED)


READER = Reader("calls", read, _last_chunks, combines_by="progress")
