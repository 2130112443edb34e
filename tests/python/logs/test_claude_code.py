"""`claude_code/`, on made-up transcripts."""

import json
from datetime import datetime, timedelta

import pytest

from llm_ledger.ingest.logs.transcripts.side_files import side_file

START = datetime(2026, 8, 20, 10)
TOKENS = ("input_tokens", "output_tokens")


def at(second):
    return f"{START + timedelta(seconds=second):%Y-%m-%dT%H:%M:%S}.000Z"


def answer(second, tokens_in=1000, output=200, stop="tool_use", name="msg_1", **fields):
    usage = {"input_tokens": tokens_in, "output_tokens": output}
    message = {"id": name, "model": "claude-sonnet-5", "stop_reason": stop, "usage": usage}
    line = {"type": "assistant", "timestamp": at(second), "sessionId": "s1", "cwd": "/src/shop"}
    return line | {"message": message} | fields


def question(second, **fields):
    line = {"type": "user", "timestamp": at(second), "sessionId": "s1"}
    return line | {"message": {"content": "Why?"}} | fields


@pytest.fixture
def read(load_logs):
    return lambda *files: load_logs(
        {f"claude_code/p/{number}.jsonl": lines for number, lines in enumerate(files)}
    )


ONE_CALL = {
    "snapshots": [[answer(0, output=1, stop=None), answer(90)]],
    "a placeholder for the input": [[answer(0, 0, 0, None), question(1), answer(2)]],
    "an input that grew": [[answer(0, 600, 1, None), answer(2)]],
    "a tool's result between its lines": [[answer(0), question(1), answer(300)]],
    "a resumed session": [[answer(0)], [answer(0, sessionId="s2")]],
    "a copy of the start": [
        [answer(0, output=1, stop=None), answer(5)],
        [answer(0, 1000, 1, None)],
    ],
    "a replay": [
        [answer(0, requestId="r1")],
        [answer(60, requestId="r2", isSidechain=True, agentId="a1")],
    ],
    "a progress line": [
        [answer(0), {"type": "progress", "data": {"agentId": "a1", "message": answer(0)}}]
    ],
}


@pytest.mark.parametrize("files", ONE_CALL.values(), ids=ONE_CALL)
def test_the_lines_of_a_call_count_once_from_its_start(read, files):
    loaded = read(*files)
    assert loaded.columns("request_id", "logged_at", *TOKENS) == [("msg_1", START, 1000, 200)]
    assert loaded.findings == []


TWO_CALLS = {
    "another input": [[answer(0), answer(1, 2000)]],
    "another input in another session": [[answer(0)], [answer(0, 2000, sessionId="s2")]],
    "another output": [[answer(0), answer(60, output=900)]],
    "another output in another session": [[answer(0)], [answer(60, output=9, sessionId="s2")]],
    "another request": [[answer(0, requestId="r1"), answer(1, requestId="r2")]],
    "another turn": [[answer(0, stop="end_turn"), question(1), answer(2, stop="end_turn")]],
    "snapshots": [
        [answer(0, 1000, 1, None), answer(1), answer(2, 2000, 1, None), answer(3, 2000)],
    ],
    "with copies": [
        [answer(0), answer(9, 2000)],
        [answer(0, sessionId="s2"), answer(9, 2000, sessionId="s2")],
    ],
}


@pytest.mark.parametrize("files", TWO_CALLS.values(), ids=TWO_CALLS)
def test_a_later_call_under_a_used_id_gets_one_of_its_own(read, files):
    first, second = sorted(read(*files).columns("request_id", "is_logger_id"))
    assert (first[0], bool(first[1])) == ("msg_1", False)
    assert (second[0].partition("@")[0], second[1]) == ("msg_1", True)
    assert second[0] != "msg_1"


def test_a_message_with_no_id_is_known_by_its_request(read):
    loaded = read(
        [answer(0, name=None, requestId="r1"), answer(1, name=None), answer(1, name=None)]
    )
    assert loaded.columns("request_id", "is_logger_id") == [("r1", True), *[(None, True)] * 2]


@pytest.mark.parametrize(
    ("outputs", "version", "kinds"),
    [
        ([1, 1], None, ["assumed_usage"]),
        ([26], "1.0.51", ["assumed_usage"]),
        ([8, 310], "2.1.40", ["assumed_usage"]),
        ([1, 40], "1.0.56", []),
        ([224], "1.0.56", []),
    ],
)
def test_output_with_no_stop_reason_is_a_warning_unless_it_looks_final(
    read, outputs, version, kinds
):
    lines = [
        answer(n, output=output, stop=None, version=version) for n, output in enumerate(outputs)
    ]
    loaded = read(lines)
    assert (loaded.columns("output_tokens"), loaded.kinds) == ([(outputs[-1],)], kinds)


def test_a_session_belongs_to_the_project_that_it_began_in(read):
    lines = [answer(0, cwd="/src/shop/.claude/worktrees/x"), answer(9, name="msg_2", cwd="/tmp")]
    assert read(lines).columns("feature", "session_id") == [("shop", "s1")] * 2


def test_a_missing_subagent_is_a_warning(read):
    result = question(9, toolUseResult={"agentId": "a1", "usage": {"input_tokens": 5}})
    assert read([result]).kinds == ["missing_usage"]
    assert read([result], [answer(0, agentId="a1")]).kinds == []


def test_half_a_line_is_skipped_and_counted(read):
    loaded = read(json.dumps(answer(0)) + '\n{"type": "assis')
    assert (len(loaded.calls), loaded.kinds) == (1, ["skipped_row"])


@pytest.mark.parametrize(
    "lines",
    [
        [],
        [question(0)],
        [{"type": "summary", "summary": "Fixes", "leafUuid": "u"}],
        [{"type": "a-new-kind", "sessionId": "s1"}, {"type": "another"}],
        [answer(0, message={"model": "<synthetic>", "usage": {"input_tokens": 0}})],
        [{"display": "Why?", "timestamp": 1787220000000, "project": "/src/shop"}],
    ],
)
def test_a_transcript_may_have_no_call(read, lines):
    loaded = read(lines)
    assert (loaded.calls, loaded.findings) == ([], [])


@pytest.mark.parametrize(
    "lines",
    [
        [{"type": "session_meta", "payload": {"id": "c1"}}],
        [{"type": "user", "content": "Why?"}, {"type": "gemini", "tokens": {"input": 5}}],
        [{"type": "session"}, {"type": "message", "message": {"usage": {"input": 5}}}],
        [{"type": "user.message", "data": {"content": "Why?"}}],
        [{"role": "user", "message": {"content": "Why?"}}],
        "ts,model\n2026-08-20,m\n",
    ],
)
def test_another_agents_file_is_refused(read, lines):
    loaded = read(lines)
    assert (loaded.calls, loaded.kinds) == ([], ["unread_file"])


SIDE_FILES = [
    *("settings.json", ".credentials.json", "CLAUDE.md", "stats-cache.json", "todos/s1.json"),
    *("shell-snapshots/z.sh", "statsig/statsig.stable_id.1", "file-history/s1/9f@v1"),
    *("plugins/marketplaces/m/fixtures/s.jsonl", "debug/s1.txt", "projects/p/memory/a/b.md"),
    *("projects/p/sessions-index.json", "projects/p/s1/tool-results/t.txt"),
    *("projects/p/s1/subagents/agent-a.meta.json", "projects/p/s1/workflows/wf_1.json"),
    *("projects/p/s1/workflows/scripts/a.js", "projects/p/s1/subagents/workflows/w/journal.jsonl"),
]


@pytest.mark.parametrize("home", ["", ".claude/", "ann/.claude/"])
def test_the_whole_home_folder_can_be_dropped_in(load_logs, home):
    files = dict.fromkeys(SIDE_FILES, "not a transcript")
    files["history.jsonl"] = [{"display": "Why?", "timestamp": 1}]
    files["projects/p/s1.jsonl"] = [answer(0)]
    loaded = load_logs({f"claude_code/{home}{name}": content for name, content in files.items()})
    assert (len(loaded.calls), len(loaded.files), loaded.findings) == (1, len(files), [])


@pytest.mark.parametrize(
    "name",
    [
        *("todos/s1.jsonl", "plugins/s1.jsonl.gz", "p/memory/s1.jsonl", "history.jsonl"),
        *("projects/cache/s1.json", ".claude/projects-old/p/s1.jsonl", "backups/projects.zip"),
        *("p/s1/subagents/workflows/wf_1/agent-a.jsonl", "p/journal.jsonl", "usage.csv"),
    ],
)
def test_what_may_be_a_transcript_is_no_side_file(name):
    assert side_file(name) is None
