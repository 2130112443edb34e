"""Tags from metadata. All values are made up."""

import pytest
from made_up_spans import chat, span

from llm_ledger.ingest.logs.tags import labels, tags_in

PROMPT = "Please write to my landlord that the heating is broken and has been since May"


@pytest.mark.parametrize(
    ("key", "tag"),
    [
        ("Team", "team"),
        ("app.team", "team"),
        ("teamAlias", "team"),
        ("business_unit", "biz_line"),
        ("ai.telemetry.functionId", "feature"),
        ("traceloop.association.properties.use_case", "feature"),
        ("enduser.id", "user_id"),
        ("langfuse.trace.metadata.user", "user_id"),
        ("gen_ai.conversation.id", "session_id"),
        ("metadata.thread_id", "session_id"),
        ("operation.id", "operation_id"),
    ],
)
def test_a_tag_is_known_by_any_spelling(key, tag):
    assert tags_in({key: "x"}) == {tag: "x"}


def test_keys_about_something_else_are_no_tags():
    assert tags_in({"db.user": "x", "input.user": "x", "tool.feature": "x", "teams": "x"}) == {}


def test_the_earlier_spelling_and_the_earlier_object_win():
    found = tags_in({"team_id": "t1", "team": "search", "user": ""}, {"team": "ads", "user": 7})
    assert found == {"team": "search", "user_id": "7"}


def test_a_later_spelling_stands_in_for_a_prompt():
    assert tags_in({"feature": PROMPT, "scene": "chat"}, {"feature": "x"}) == {"feature": "chat"}


def test_a_list_of_tags_is_an_object():
    assert labels(["team:search", "feature= a:b", "beta", 7]) == {
        "team": "search",
        "feature": "a:b",
    }


def test_a_span_takes_tags_from_itself_its_resource_then_those_above(load_logs):
    above = {"team": "ads", "biz_line": "ads", "user.id": "u1", "gen_ai.agent.name": "planner"}
    resource = {"team": "infra", "biz_line": "retail", "service.name": "shop"}
    lines = [span(above), chat(1, 1, "02", "01", {"app.team": "search"}, resource=resource)]
    names = ("team", "biz_line", "user_id", "feature", "operation_id")
    assert load_logs({"otel/a.jsonl": lines}).columns(*names) == [
        ("search", "retail", "u1", "planner", "aa".zfill(32))
    ]


@pytest.mark.parametrize(
    ("first", "kept"), [(PROMPT, "u2"), ("x" * 1001, "u2"), ("x" * 1000, "x" * 1000)], ids=len
)
def test_a_later_spelling_stands_in_only_for_a_tag_that_will_be_dropped(first, kept):
    assert tags_in({"user_id": first, "user": "u2"}) == {"user_id": kept}


def test_a_prompt_in_a_tag_is_dropped_with_a_finding(load_logs):
    lines = [span({"user.id": "u1"}), chat(1, 1, "02", "01", {"user": PROMPT})]
    loaded = load_logs({"otel/a.jsonl": lines})
    assert loaded.columns("user_id") == [("u1",)]
    assert len(loaded.findings) == 1
    assert "landlord" not in repr(loaded)
