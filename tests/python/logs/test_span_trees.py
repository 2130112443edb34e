"""Which spans of a trace are calls. All spans are made up."""

import json

from made_up_spans import AGENT, CHAT, ID, IN, KIND, OUT, READ, WRITE, chat, span

TOKENS = ("input_tokens", "output_tokens")
COMPACTION = {
    "anthropic.usage.compaction.input_tokens": 900,
    "anthropic.usage.compaction.output_tokens": 90,
}


def agent(tokens_in, tokens_out):
    return span(AGENT | {IN: tokens_in, OUT: tokens_out})


def row_counts(loaded):
    return [row["issue_rows"] for row in loaded.files if row["issue_kind"]]


def test_the_tree_is_followed_through_plain_spans_and_across_files(load_logs):
    loaded = load_logs(
        {
            "otel/a.jsonl": [chat(10, 1, "03", "02"), chat(20, 2, "04", "01")],
            "otel/b.jsonl": [span({}, "02", "01"), agent(30, 3)],
        }
    )
    assert loaded.columns(*TOKENS, "is_sum") == [(10, 1, None), (20, 2, None)]
    assert loaded.findings == []


def test_an_agent_with_more_than_its_calls_says_that_some_are_missing(load_logs):
    loaded = load_logs({"otel/a.jsonl": [agent(30, 3), chat(10, 1, "02", "01")]})
    assert (loaded.columns(*TOKENS), loaded.kinds) == ([(10, 1)], ["missing_usage"])


def test_an_agent_with_no_usage_under_it_is_one_sum(load_logs):
    totals = {f"gen_ai.aggregated_usage.{name}": 30 for name in TOKENS}
    loaded = load_logs({"otel/a.jsonl": [span(AGENT | totals), span(CHAT, "02", "01")]})
    assert loaded.columns(*TOKENS, "is_sum", "is_logger_id") == [(30, 30, True, True)]
    assert loaded.kinds == ["assumed_usage"]


def test_a_model_span_with_no_usage_is_a_call_with_none(load_logs):
    assert load_logs({"otel/a.jsonl": [span(CHAT)]}).columns(*TOKENS) == [(None, None)]


def test_a_model_span_that_repeats_the_sum_below_is_no_call(load_logs):
    lines = [chat(30, 3), chat(10, 1, "02", "01"), chat(20, 2, "03", "01")]
    loaded = load_logs({"otel/a.jsonl": lines})
    assert (loaded.columns(*TOKENS), loaded.findings) == ([(10, 1), (20, 2)], [])


def test_a_model_span_with_other_counts_is_a_call_as_well(load_logs):
    loaded = load_logs({"otel/a.jsonl": [chat(30, 3), chat(10, 1, "02", "01")]})
    assert (loaded.columns(*TOKENS), loaded.kinds) == ([(30, 3), (10, 1)], ["assumed_usage"])


def test_the_outer_twin_lends_what_the_inner_one_lacks(load_logs):
    known = {ID: "r1", READ: 40, "server.address": "eu.api.openai.com"}
    known |= {"openai.response.service_tier": "flex", "gen_ai.usage.web_search_requests": 2}
    loaded = load_logs({"otel/a.jsonl": [chat(100, 1, more=known), chat(100, 1, "02", "01")]})
    names = ("request_id", "is_logger_id", "cached_tokens", "region", "service_tier")
    assert loaded.columns(*names, "web_searches") == [("r1", None, 40, "eu", "flex", 2)]


def test_an_inner_twin_that_leaves_the_cache_out_takes_the_whole_input(load_logs):
    lines = [chat(100, 1, more={READ: 30, WRITE: 10}), chat(60, 1, "02", "01")]
    loaded = load_logs({"otel/a.jsonl": lines})
    assert (loaded.columns("input_tokens", "cached_tokens"), loaded.findings) == ([(100, 30)], [])


def test_a_span_that_is_exported_twice_counts_once(load_logs):
    loaded = load_logs({"otel/a.jsonl": [chat(10, 1)], "otel/b.jsonl": [chat(10, 5)]})
    assert (loaded.columns(*TOKENS), loaded.kinds) == ([(10, 5)], ["duplicate"])


def test_a_loop_of_parents_ends(load_logs):
    lines = [span({}, "01", "02"), span({}, "02", "01"), chat(10, 1, "03", "01")]
    assert load_logs({"otel/a.jsonl": lines}).columns(*TOKENS) == [(10, 1)]


def test_a_wrapper_does_not_repeat_the_findings_of_its_call(load_logs):
    odd = {READ: 500, "gen_ai.usage.hologram_tokens": 5}
    loaded = load_logs({"otel/a.jsonl": [chat(10, 1, more=odd), chat(10, 1, "02", "01", odd)]})
    assert (loaded.kinds, row_counts(loaded)) == (["assumed_usage"] * 2, [1, 1])


def test_a_count_that_only_the_wrapper_has_is_reported(load_logs):
    lines = [chat(10, 1, more={"gen_ai.usage.hologram_tokens": 5}), chat(10, 1, "02", "01")]
    ((_, detail),) = load_logs({"otel/a.jsonl": lines}).findings
    assert "hologram_tokens" in detail


def test_a_compaction_is_a_call_of_its_own_once(load_logs):
    request = COMPACTION | {ID: "msg_1"}
    lines = [chat(10, 1, more=request), chat(10, 1, "02", "01", request)]
    loaded = load_logs({"otel/a.jsonl": lines})
    assert loaded.columns("request_id", *TOKENS) == [("msg_1", 10, 1), ("msg_1#1", 900, 90)]
    assert loaded.findings == []


def test_the_spans_of_anthropics_api_count_each_token_once(load_logs):
    request = COMPACTION | {ID: "msg_1", READ: 5}
    lines = [
        chat(30, 3, more=request),
        chat(30, 3, "02", "01", request),
        chat(10, 1, "03", "02", name="anthropic.model_request"),
        chat(20, 2, "04", "02", name="anthropic.model_request"),
        chat(900, 90, "05", "02", {READ: 800}, name="anthropic.compaction"),
        span({KIND: "invoke_agent"}, "06"),
        chat(7, 7, "07", "06", name="anthropic.model_request"),
    ]
    loaded = load_logs({"otel/a.jsonl": lines})
    assert loaded.columns(*TOKENS, "cached_tokens") == [(30, 3, 5), (900, 90, 800), (7, 7, None)]
    assert loaded.findings == []


def test_vercels_sum_of_iterations_is_taken_apart(load_logs):
    served = {"input_tokens": 10, "output_tokens": 1}
    compaction = {"type": "compaction", "input_tokens": 900, "output_tokens": 90}
    usage = served | {"iterations": [compaction, served | {"type": "message"}]}
    metadata = {"ai.response.providerMetadata": json.dumps({"anthropic": {"usage": usage}})}
    loaded = load_logs({"otel/a.jsonl": [agent(910, 91), chat(910, 91, "02", "01", metadata)]})
    assert (loaded.columns(*TOKENS), loaded.findings) == ([(10, 1), (900, 90)], [])
