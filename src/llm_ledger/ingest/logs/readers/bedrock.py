"""`bedrock/`: model invocation logs, from S3 or from CloudWatch's `filter-log-events`."""

import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from llm_ledger.ingest.formats.records import json_records
from llm_ledger.ingest.logs.fields import (
    BadField,
    Call,
    Record,
    cache_tokens,
    count,
    json_part,
    part,
    parts,
    text,
    utc_time,
    warn,
)
from llm_ledger.ingest.logs.responses.bodies import body_call, warn_of_half_usage
from llm_ledger.ingest.logs.responses.events import UNFINISHED, is_unfinished
from llm_ledger.ingest.logs.responses.streams import joined
from llm_ledger.ingest.logs.rows import Foreign, each, read_calls
from llm_ledger.ingest.logs.tags import tags_in
from llm_ledger.ingest.logs.usage.converse import converse_usage
from llm_ledger.ingest.reader import Notice, Reader

_BODY_FILE = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}_(?:input|output)(?:[._]|$)")
_ROLE = re.compile(r":assumed-role/([^/]+)/")
_OF_THE_INPUT = ("input_tokens", "cached_tokens", "cache_write_tokens")
_COUNTS_DIFFER = "the record and its logged body count the input differently; the body's is priced"


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    return read_calls(json_records(path), _calls, "a Bedrock invocation log")


def side_file(name: str) -> str | None:
    file_name = name.rpartition("/")[2]
    if _BODY_FILE.match(file_name):
        return "a prompt or a response that was too large for its Bedrock record"
    if file_name == "amazon-bedrock-logs-permission-check":
        return "Bedrock's test of whether it may write to the bucket"
    return None


def _calls(record: Record) -> Iterator[Call]:
    return each(_call, parts(record, "events") if "events" in record else [record])


def _call(record: Record) -> Call:
    if "logStreamName" in record or "ingestionTime" in record:
        record = json_part(record, "message")
    if "modelId" not in record and record.get("schemaType") != "ModelInvocationLog":
        raise Foreign("it lacks `modelId`")
    if not record.get("timestamp"):
        raise BadField("timestamp: is empty")
    call = _usage(record)
    warn_of_half_usage(call, part(part(record, "output"), "outputBodyJson"))
    # Other logs of the call know it by the response's id.
    if not call["request_id"]:
        call |= {"request_id": text(record, "requestId"), "is_logger_id": True}
    call["region"] = text(record, "region")
    call["service_tier"] = text(part(record, "serviceTier"), "type") or call.get("service_tier")
    if record.get("errorCode"):
        call["status"] = "error"
    caller = text(part(record, "identity"), "arn")
    role = _ROLE.search(caller or "")
    call |= {"user_id": caller, "api_key": role[1] if role else caller}
    return call | tags_in(part(record, "requestMetadata")) | utc_time(record, "timestamp")


def _usage(record: Record) -> Call:
    """The body has the finer counts. The record has its own, which a cut body cannot spoil."""
    output = part(record, "output")
    body = part(output, "outputBodyJson") or joined(parts(output, "outputBodyJson"))
    # The model's own id, with its `us.` or `global.`, sets the price. The body's does not.
    call = body_call(body, text(record, "modelId"), "bedrock")
    metrics = part(body, "amazon-bedrock-invocationMetrics")
    counts = {**metrics, **part(record, "input"), **output}
    counted = converse_usage(counts, body)
    call.setdefault("notices", []).extend(counted.pop("notices", ()))
    if call.get("input_tokens") is None:
        return call | counted
    if counted["output_tokens"] is None and is_unfinished(body):
        warn(call, "assumed_usage", UNFINISHED)
    if call.get("extra_calls"):  # the record may count those too
        return call
    if (counted["output_tokens"] or 0) > (call.get("output_tokens") or 0):
        call["output_tokens"] = counted["output_tokens"]
    cache = cache_tokens(call)
    if cache_tokens(counted) and not cache and "inputTokenCount" in counts:
        return call | {name: counted[name] for name in _OF_THE_INPUT}
    if (tokens_in := count(counts, "inputTokenCount")) and (
        call["input_tokens"] - tokens_in not in (0, cache)
    ):
        warn(call, "assumed_usage", _COUNTS_DIFFER)
    return call


READER = Reader("calls", read, side_file=side_file)
