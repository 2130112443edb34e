"""A file that is not of its folder's kind is refused, and told where it belongs."""

import json

import pytest

from llm_ledger.ingest import misplaced, walk
from llm_ledger.ingest.reader import Reader

TIME = "2026-08-03T10:00:00Z"
USAGE = {"prompt_tokens": 5, "completion_tokens": 1}
BODY = {"id": "c", "object": "chat.completion", "created": 1785751200, "model": "m", "usage": USAGE}
SPEND = {"call_type": "acompletion", "startTime": TIME, "model": "m", "custom_llm_provider": "x"}
MESSAGE = {"id": "msg_1", "model": "m", "usage": {"input_tokens": 5, "output_tokens": 1}}
ATTRIBUTES = [
    {"key": "gen_ai.request.model", "value": {"stringValue": "m"}},
    {"key": "gen_ai.usage.input_tokens", "value": {"intValue": 5}},
]
SPAN = {"spanId": "1", "startTimeUnixNano": "1785751200000000000", "attributes": ATTRIBUTES}
MADE_UP = {
    "calls": {"id": "a", "timestamp": TIME, "model": "m"} | USAGE,
    "responses": BODY,
    "litellm": SPEND | USAGE,
    "langfuse": {"id": "o", "type": "GENERATION", "startTime": TIME, "model": "m"}
    | {"usageDetails": {"input": 5}},
    "otel": {"resourceSpans": [{"scopeSpans": [{"spans": [SPAN]}]}]},
    "claude_code": {"type": "assistant", "timestamp": TIME, "sessionId": "s", "message": MESSAGE},
    "bedrock": {"modelId": "m", "timestamp": TIME, "input": {"inputTokenCount": 5}},
    "openrouter": "generation_id,created_at,model_permaslug,cost_total,tokens_prompt,"
    f"tokens_completion\ngen-1,{TIME},m,1,5,1\n",
    "anthropic_bills": "usage_date_utc,model,cost_usd\n2026-08-03,m,1\n",
    "bills": "date,provider,amount,currency\n2026-08-03,acme,1,USD\n",
    "costs": "date,feature,amount,currency\n2026-08-03,gpu,1,USD\n",
    "outcomes": "session_id,success\ns,yes\n",
}


def content(kind):
    return made if isinstance(made := MADE_UP[kind], str) else json.dumps(made) + "\n"


def findings(folder):
    return [
        (row["source_file"], row["issue_kind"], row["issue_detail"])
        for row in folder.load()
        if row["issue_kind"]
    ]


@pytest.mark.parametrize("home", MADE_UP)
def test_in_any_other_place_a_file_is_told_its_own(folder, home):
    places = [f"{name}/a" for name in (*walk.folders(), "logs") if name != home] + ["a"]
    for name in [*places, f"{home}/a"]:
        folder.write(name, content(home))
    refused = {name: detail for name, kind, detail in findings(folder) if kind == "unread_file"}
    assert set(refused) == set(places)
    for detail in refused.values():
        assert detail.removesuffix(": move it there").endswith(f"t has the format of {home}/")


def test_the_cause_stays_and_the_general_advice_goes(folder):
    folder.write("outcomes/a.csv", content("bills"))
    folder.write("costs/a.csv", content("bills"))
    folder.write("calls/a.csv", "ts,model\n2026-08-03,m\n")
    issues = folder.issues()
    assert issues["outcomes/a.csv"] == (
        "it has no column for session_id, success. It has the format of bills/: move it there"
    )
    # This may as well be a cost that lacks a column.
    assert "add or rename" in issues["costs/a.csv"]
    assert "has the format of" not in issues["calls/a.csv"]


def test_alike_files_share_one_trial_and_a_large_one_is_tried_by_its_head(folder, monkeypatch):
    sizes = []
    takes = misplaced._takes
    monkeypatch.setattr(misplaced, "_WHOLE_BYTES", 2000)
    monkeypatch.setattr(misplaced, "_HEAD_BYTES", 500)
    monkeypatch.setattr(
        misplaced,
        "_takes",
        lambda name, path: sizes.append(path.stat().st_size) or takes(name, path),
    )
    for number in range(30):
        folder.write(f"bedrock/{number}.jsonl", content("litellm") * 50)
    assert sum("litellm/" in detail for detail in folder.issues().values()) == 30
    assert len(sizes) == len(walk.folders())
    assert max(sizes) < 1000


def test_a_tools_log_that_a_generic_reader_takes_is_read_with_a_warning(folder):
    folder.write("calls/a.json", json.dumps(SPEND | USAGE | {"ts": TIME}))
    folder.write("calls/own.json", json.dumps(MADE_UP["calls"] | {"note": " ".join(SPEND)}))
    [(name, kind, detail)] = findings(folder)
    assert (name, kind, "format of litellm/" in detail) == ("calls/a.json", "assumed_usage", True)
    assert folder.query("select count(*) from raw.r_calls") == [(2,)]


def test_a_reader_that_makes_nothing_of_another_folders_log_is_overruled(folder, monkeypatch):
    find = walk._find_reader
    idle = Reader("calls", lambda path: [])
    monkeypatch.setattr(walk, "_find_reader", lambda name: idle if name == "otel" else find(name))
    folder.write("otel/a.json", content("litellm"))
    folder.write("otel/b.json", '{"type": "summary"}')
    [(name, kind, detail)] = findings(folder)
    assert (name, kind, "format of litellm/" in detail) == ("otel/a.json", "unread_file", True)


@pytest.mark.parametrize("text", ['{"data": [1, 2]}', '{"events": ["a"]}', "[[1, 2]]", '{"a": 1}'])
def test_records_of_no_kind_are_refused_in_every_folder(folder, text):
    names = {f"{name}/a.json" for name in walk.folders()}
    for name in names:
        folder.write(name, text)
    assert {name for name, kind, _ in findings(folder) if kind == "unread_file"} == names


@pytest.mark.parametrize(
    "text",
    ["", "[]", "{}", '{"data": []}', '{"data": [], "meta": {"page": 1, "totalPages": 0}}\n' * 2],
)
def test_an_empty_reply_is_no_fault_in_any_folder(folder, text):
    for name in walk.folders():
        folder.write(f"{name}/a.json", text)
    assert findings(folder) == []


def test_a_reply_with_an_error_is_not_empty(folder):
    folder.write("calls/a.json", '{"data": [], "error": "not allowed"}')
    assert list(folder.issues()) == ["calls/a.json"]
