"""`bedrock/`, on made-up records."""

import json

import pytest

ID = "0f8fad5b-d9cb-469f-a165-70867728950e"
MODEL = "us.anthropic.claude-sonnet-5"
START = {
    "type": "message_start",
    "message": {
        "id": "msg_bdrk_1",
        "type": "message",
        "model": "claude-sonnet-5",
        "usage": {"input_tokens": 100, "output_tokens": 1},
    },
}


def record(body=None, output=20, counts=None, **fields):
    return {
        "schemaType": "ModelInvocationLog",
        "timestamp": "2026-08-20T10:00:00Z",
        "requestId": ID,
        "modelId": MODEL,
        "input": {"inputTokenCount": 100, **(counts or {})},
        "output": {"outputTokenCount": output, "outputBodyJson": body},
        **fields,
    }


@pytest.fixture
def read(load_logs):
    return lambda *records: load_logs({"bedrock/log.jsonl": list(records)})


def test_a_record_with_no_body_is_known_by_its_request(read):
    loaded = read(record(counts={"cacheReadInputTokenCount": 900}))
    assert loaded.columns("request_id", "is_logger_id", "input_tokens", "cached_tokens") == [
        (ID, True, 1000, 900)
    ]


def test_the_body_gives_the_id_and_the_record_the_model(read):
    loaded = read(record(START["message"]))
    assert loaded.columns("request_id", "is_logger_id", "model", "provider") == [
        ("msg_bdrk_1", None, MODEL, "bedrock")
    ]


def test_the_record_has_what_a_cut_body_lacks(read):
    loaded = read(record([START], counts={"cacheReadInputTokenCount": 900}))
    assert loaded.columns("input_tokens", "cached_tokens", "output_tokens") == [(1000, 900, 20)]
    assert loaded.findings == []


@pytest.mark.parametrize(
    "line",
    [
        record([START], output=None),
        record(counts={"glacierTokenCount": 5}),
        record(START["message"], counts={"glacierTokenCount": 5}),
        record(START["message"], counts={"inputTokenCount": 700}),
    ],
    ids=["never finished", "unread", "unread beside a body", "contradicted"],
)
def test_counts_in_doubt_are_a_warning(read, line):
    assert read(line).kinds == ["assumed_usage"]


def test_the_records_region_is_the_calls(read):
    loaded = read(record(region="us-gov-west-1"), record(region="us-east-1"))
    assert loaded.columns("region") == [("us-gov-west-1",), ("us-east-1",)]


def test_tags_come_from_the_caller_and_the_metadata(read):
    arn = "arn:aws:sts::1:assumed-role/search/host-1"
    loaded = read(record(identity={"arn": arn}, requestMetadata={"team": "ads"}, errorCode="E"))
    assert loaded.columns("api_key", "user_id", "team", "status") == [
        ("search", arn, "ads", "error")
    ]


def test_cloudwatch_events_hold_records(read):
    event = {"logStreamName": "s", "message": json.dumps(record())}
    assert read({"events": [event, event]}).columns("output_tokens") == [(20,), (20,)]


def test_bodies_are_passed_over_and_other_files_refused(load_logs):
    loaded = load_logs(
        {
            f"bedrock/data/{ID}_input.json.gz": "a prompt",
            f"bedrock/data/{ID}_output_0.png": "an image",
            "bedrock/amazon-bedrock-logs-permission-check": "Permission Check",
            f"bedrock/{ID}.json": [record()],
            "bedrock/other.json": [{"invoice": 1}],
        }
    )
    assert (len(loaded.calls), len(loaded.files), loaded.kinds) == (1, 5, ["unread_file"])
