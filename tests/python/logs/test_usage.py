"""Each provider's usage, on made-up bodies whose counts are worked out by hand."""

from decimal import Decimal

import pytest

from llm_ledger.ingest.logs.fields import BadField
from llm_ledger.ingest.logs.responses.bodies import body_call


def chat(model="gpt-5.4", **usage):
    return {"model": model, "usage": {"prompt_tokens": 1000, "completion_tokens": 100, **usage}}


def message(**usage):
    usage = {"input_tokens": 1000, "output_tokens": 100, **usage}
    return {"type": "message", "model": "claude-sonnet-5", "usage": usage}


def converse(**usage):
    return {"usage": {"inputTokens": 1000, "outputTokens": 100, **usage}}


def gemini(model="gemini-3.8-flash", **usage):
    usage = {"promptTokenCount": 1000, "candidatesTokenCount": 100, **usage}
    return {"modelVersion": model, "usageMetadata": usage}


def interaction(model="gemini-3.8-flash", **usage):
    usage = {"total_input_tokens": 1000, "total_output_tokens": 100, **usage}
    return {"model": model, "usage": usage}


def cohere(**units):
    units = {"input_tokens": 1000, "output_tokens": 100, **units}
    return {"usage": {"billed_units": units, "tokens": {"input_tokens": 1500}, "cached_tokens": 9}}


def modality(name, tokens):
    return [{"modality": name, "tokenCount": tokens}]


def grounded(body, **grounding):
    return body | {"candidates": [{"groundingMetadata": grounding}]}


def warnings(call):
    return [(notice.kind, notice.detail) for notice in call.get("notices", [])]


CACHED = {"input_tokens": 1500, "cached_tokens": 300, "cache_write_tokens": 200}
LONG = {"cache_write_tokens": 200, "cache_write_long_tokens": 50}
BY_LIFE = {"ephemeral_5m_input_tokens": 150, "ephemeral_1h_input_tokens": 50}
SEARCH = {"type": "web_search_call", "action": {"type": "search"}}
OPENROUTER = {"id": "gen-1"}

SETTLED = {
    "cache inside OpenAI's input": (
        chat(prompt_tokens_details={"cached_tokens": 300, "text_tokens": 1000}),
        {"input_tokens": 1000, "cached_tokens": 300},
    ),
    "OpenAI's long writes": (
        chat(
            prompt_tokens_details={
                "cache_write_tokens": 200,
                "cache_write_tokens_details": {"ttl_12h_tokens": 50, "ttl_30m_tokens": 150},
            }
        ),
        LONG,
    ),
    "Claude's lives behind a gateway": (chat(cache_creation=BY_LIFE), LONG),
    "a 0 under another spelling": (
        chat(cached_tokens=0, prompt_cache_hit_tokens=300, prompt_cache_miss_tokens=700),
        {"cached_tokens": 300},
    ),
    "timings and predictions": (
        chat(queue_time=0.2, completion_tokens_details={"rejected_prediction_tokens": 9}),
        {"output_tokens": 100},
    ),
    "an unknown count of 0": (chat(glacier_tokens=0, is_new=True), {"input_tokens": 1000}),
    "reasoning that the total shows apart": (
        chat(total_tokens=1140, completion_tokens_details={"reasoning_tokens": 40}),
        {"output_tokens": 140},
    ),
    "cache that the total shows apart": (
        chat(total_tokens=1400, cached_tokens=300),
        {"input_tokens": 1300},
    ),
    "OpenRouter's reasoning a little above its output": (
        chat(cost=0.5, completion_tokens_details={"reasoning_tokens": 104}) | OPENROUTER,
        {"output_tokens": 100, "reasoning_tokens": 100, "charged_cost": Decimal("0.5")},
    ),
    "OpenRouter's cost in Anthropic's shape": (
        message(cost=0.5) | OPENROUTER,
        {"charged_cost": Decimal("0.5")},
    ),
    "xAI's cost, which has its tools in it": (
        chat(cost_in_usd_ticks=25 * 10**8, server_side_tool_usage_details={"x_search_calls": 2}),
        {"charged_cost": Decimal("0.25"), "provider": "xai"},
    ),
    "another host's cost": (chat(cost=0.5), {"logged_cost": Decimal("0.5"), "charged_cost": None}),
    "searches, not opened pages": (
        chat() | {"output": [SEARCH, SEARCH, SEARCH | {"action": {"type": "open_page"}}]},
        {"web_searches": 2},
    ),
    "cache beside Anthropic's input": (
        message(cache_read_input_tokens=300, cache_creation_input_tokens=200),
        CACHED,
    ),
    "Anthropic's lives": (message(cache_creation_input_tokens=200, cache_creation=BY_LIFE), LONG),
    "fast mode and a region": (
        message(speed="fast", inference_geo="us", server_tool_use={"web_fetch_requests": 1}),
        {"service_tier": "fast", "region": "us"},
    ),
    "a refusal before any output": (
        message(output_tokens=0) | {"stop_reason": "refusal"},
        {"charged_cost": 0, "status": "error"},
    ),
    "cache beside Converse's input": (
        converse(cacheReadInputTokens=300, cacheWriteInputTokens=200, totalTokens=1600),
        CACHED | {"provider": "bedrock"},
    ),
    "thoughts beside the answer": (
        gemini(thoughtsTokenCount=80, totalTokenCount=1180),
        {"output_tokens": 180, "reasoning_tokens": 80},
    ),
    "thoughts with no total": (gemini(thoughtsTokenCount=80), {"output_tokens": 180}),
    "thoughts inside the answer": (
        gemini(thoughtsTokenCount=80, totalTokenCount=1100),
        {"output_tokens": 100, "reasoning_tokens": 80},
    ),
    "thoughts inside the answer, with tools": (
        gemini(thoughtsTokenCount=80, toolUsePromptTokenCount=30, totalTokenCount=1130),
        {"input_tokens": 1030, "output_tokens": 100},
    ),
    "thoughts inside an interaction's answer": (
        interaction(total_thought_tokens=80, total_tokens=1100),
        {"output_tokens": 100},
    ),
    "distinct queries, whose finds are not input": (
        grounded(
            gemini(toolUsePromptTokenCount=500, totalTokenCount=1600),
            webSearchQueries=["a", "a ", "", "b"],
            imageSearchQueries=["c"],
        ),
        {"web_searches": 3, "input_tokens": 1000},
    ),
    "Gemini 2's grounded prompt": (
        grounded(gemini("gemini-2.5-pro"), webSearchQueries=["a", "b"]),
        {"web_searches": 1},
    ),
    "an interaction's searches": (
        interaction(grounding_tool_count=[{"type": "google_search", "count": 4}]),
        {"web_searches": 4},
    ),
    "audio and video": (
        gemini(promptTokensDetails=modality("AUDIO", 600) + modality("VIDEO", 400)),
        {"input_audio_tokens": 600},
    ),
    "Cohere's billed units": (cohere(), {"input_tokens": 1000, "output_tokens": 100}),
    "Cohere's first API": ({"meta": cohere()["usage"]}, {"output_tokens": 100}),
    "GPT Image draws all its output": (chat("gpt-image-2"), {"output_image_tokens": 100}),
    "an answer that is one image": (
        gemini("gemini-3-pro-image", candidatesTokenCount=1120, thoughtsTokenCount=90)
        | {"candidates": [{"content": {"parts": [{"inlineData": {"data": "AA"}}]}}]},
        {"output_image_tokens": 1120, "output_tokens": 1210},
    ),
    "an image model's answer in words": (
        gemini("gemini-3-pro-image", candidatesTokenCount=1120)
        | {"candidates": [{"content": {"parts": [{"text": "No."}]}}]},
        {"output_image_tokens": None},
    ),
    "too little for an image": (gemini("gemini-3-pro-image"), {"output_image_tokens": None}),
}


@pytest.mark.parametrize(("body", "expected"), SETTLED.values(), ids=SETTLED)
def test_what_a_body_settles_is_read_with_no_warning(body, expected):
    call = body_call(body)
    assert {name: call.get(name) for name in expected} == expected
    assert warnings(call) == []


@pytest.mark.parametrize(
    ("body", "name"),
    [
        *(
            (shape(glacier_tokens=5), "glacier_tokens")
            for shape in (chat, message, converse, gemini, interaction, cohere)
        ),
        (chat(prompt_tokens_details={"smell_tokens": 5}), "prompt_tokens_details.smell_tokens"),
        (chat(completion_tokens_details={"video_tokens": "5"}), "video_tokens"),
        (chat(server_side_tool_usage_details={"x_search_calls": 2}), "x_search_calls"),
        (chat() | {"tool_usage": {"maps": {"num_requests": 1}}}, "tool_usage.maps.num_requests"),
        (chat() | {"video_usage": {"seconds": 4.5}}, "video_usage.seconds"),
        (message(cache_creation={"ephemeral_1d_input_tokens": 5}), "ephemeral_1d_input_tokens"),
        (message(server_tool_use={"code_execution_requests": 1}), "code_execution_requests"),
        (message(iterations=[{"type": "message", "glacier": 1}]), "iterations.glacier"),
        (message(cached_tokens=5), "cached_tokens"),
        (converse(cacheDetails=[{"ttl": "1d", "inputTokens": 5}]), "cacheDetails.1d"),
        (gemini(promptTokensDetails=modality("SMELL", 5)), "SMELL"),
        (gemini(candidatesTokensDetails=modality("VIDEO", 5)), "VIDEO"),
        (interaction(grounding_tool_count=[{"type": "google_maps", "count": 1}]), "google_maps"),
        (cohere(search_units=1), "search_units"),
    ],
)
def test_a_count_that_no_rule_reads_is_named(body, name):
    [(kind, detail)] = warnings(body_call(body))
    assert kind == "assumed_usage"
    assert f"{name}`" in detail


@pytest.mark.parametrize("total", [900, 5000])
@pytest.mark.parametrize(
    ("shape", "name"),
    [
        (chat, "total_tokens"),
        (message, "total_tokens"),
        (converse, "totalTokens"),
        (gemini, "totalTokenCount"),
        (interaction, "total_tokens"),
    ],
)
def test_a_total_that_the_counts_contradict_is_a_warning(shape, name, total):
    call = body_call(shape(**{name: total}))
    assert [kind for kind, _ in warnings(call)] == ["assumed_usage"]
    assert call["input_tokens"] == 1000


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (chat(reasoning_tokens=104), {"output_tokens": 204}),
        (chat(reasoning_tokens=104, total_tokens=1100), {"output_tokens": 100}),
        (chat(reasoning_tokens=900, total_tokens=1100), {"output_tokens": 1000}),
        (chat(reasoning_tokens=900) | OPENROUTER, {"output_tokens": 100}),
        (chat(cached_tokens=4000), {"input_tokens": 5000}),
        (chat("gemini-2.5-pro", total_tokens=1400), {"output_tokens": 400}),
        (gemini(thoughtsTokenCount=900, totalTokenCount=1100), {"output_tokens": 1000}),
        (
            message(cache_creation_input_tokens=40, cache_creation=BY_LIFE),
            {"cache_write_tokens": 40, "cache_write_long_tokens": 40},
        ),
        (gemini("gemini-3-pro-image", candidatesTokenCount=1120), {"output_image_tokens": None}),
        (
            chat("gemini-3-pro-image", completion_tokens=1200)
            | {"choices": [{"message": {"content": "Here.", "images": [{"url": "u"}]}}]},
            {"output_image_tokens": 1200},
        ),
        (
            chat(cost=0.1, is_byok=True, cost_details={"upstream_inference_cost": 2}),
            {"charged_cost": Decimal("2.1")},
        ),
    ],
)
def test_what_a_body_leaves_open_is_assumed_aloud(body, expected):
    call = body_call(body)
    assert {name: call.get(name) for name in expected} == expected
    assert [kind for kind, _ in warnings(call)] == ["assumed_usage"]


@pytest.mark.parametrize(
    "body",
    [
        chat() | {"output": [{"type": "file_search_call"}]},
        chat() | {"output": [{"type": "image_generation_call"}]},
        chat() | {"tool_usage": {"image_gen": {"output_tokens": 9}}},
        grounded(gemini(), groundingChunks=[{"maps": {"title": "t"}}]),
    ],
)
def test_a_tool_that_is_not_priced_is_a_warning(body):
    assert [kind for kind, _ in warnings(body_call(body))] == ["missing_usage"]


@pytest.mark.parametrize("count", [-1, "many", 1.5])
def test_a_wrong_count_names_its_field(count):
    with pytest.raises(BadField, match="prompt_tokens"):
        body_call(chat(prompt_tokens=count))
