"""`bedrock/`: model invocation logs, from S3 or from CloudWatch's `filter-log-events`."""

import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from llm_ledger.files.records import json_records
from llm_ledger.readers import Notice, Reader
from llm_ledger.usage.bodies import body_call
from llm_ledger.usage.converse import converse_usage
from llm_ledger.usage.fields import (
    BadField,
    Call,
    Record,
    json_part,
    part,
    parts,
    text,
    utc_time,
)
from llm_ledger.usage.rows import Foreign, each, read_calls
from llm_ledger.usage.streams import joined
from llm_ledger.usage.tags import tags_in

# Bodies too large for their record, which Bedrock writes to files of their own.
_BODY_FILE = re.compile(r"[0-9a-f-]{36}_(?:input|output)\b")
_ROLE = re.compile(r":assumed-role/([^/]+)/")


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    records = () if _BODY_FILE.match(path.name) else json_records(path)
    return read_calls(records, _calls, "a Bedrock invocation log")


def _calls(record: Record) -> Iterator[Call]:
    return each(_call, parts(record, "events") if "events" in record else [record])


def _call(record: Record) -> Call:
    if "logStreamName" in record or "ingestionTime" in record:
        record = json_part(record, "message")
    if "modelId" not in record and record.get("schemaType") != "ModelInvocationLog":
        raise Foreign("it lacks `modelId`")
    if not record.get("timestamp"):
        raise BadField("timestamp: is empty")
    output = part(record, "output")
    body = part(output, "outputBodyJson") or joined(parts(output, "outputBodyJson"))
    # The model's own id, with its `us.` or `global.`, sets the price. The body's does not.
    call = body_call(body, text(record, "modelId"), "bedrock")
    counted = converse_usage({**part(record, "input"), **output}, body)
    if call.get("input_tokens") is None:
        call |= counted
    elif (counted["output_tokens"] or 0) > (call.get("output_tokens") or 0):
        call["output_tokens"] = counted["output_tokens"]  # the logged stream was cut short
    # Other logs of the call know it by the response's id.
    call["request_id"] = call["request_id"] or text(record, "requestId")
    call["service_tier"] = text(part(record, "serviceTier"), "type") or call.get("service_tier")
    if record.get("errorCode"):
        call["status"] = "error"
    caller = text(part(record, "identity"), "arn")
    role = _ROLE.search(caller or "")
    call |= {"user_id": caller, "api_key": role[1] if role else caller}
    return call | tags_in(part(record, "requestMetadata")) | utc_time(record, "timestamp")


READER = Reader("calls", read)
