"""What one span in `otel/` becomes. All spans are made up, under the names that each tool uses."""

import base64
import json
from datetime import datetime
from decimal import Decimal

import pytest
from made_up_spans import CHAT, ID, IN, KIND, MODEL, OUT, READ, START, TOTAL, WRITE, chat, span

COUNTS = ("input_tokens", "cached_tokens", "cache_write_tokens", "output_tokens")
USAGE = CHAT | {IN: 100, OUT: 10}
TEN_O_CLOCK = datetime(2026, 8, 20, 10)


def vercel(client, tokens_in, tokens_out, metadata, **usage):
    return {
        "ai.operationId": "ai.streamText.doStream",
        "ai.model.provider": client,
        "ai.model.id": "m",
        "ai.usage.inputTokens": tokens_in,
        "ai.usage.outputTokens": tokens_out,
        "ai.response.providerMetadata": json.dumps(metadata),
        **{f"ai.usage.{name}": tokens for name, tokens in usage.items()},
    }


def counts(tokens_in, read, written, tokens_out, **more):
    return dict(zip(COUNTS, (tokens_in, read, written, tokens_out), strict=True)) | more


def wrapped(response_id):
    route = f"litellm:custom_llm_provider:openai;model_id:m1;response_id:{response_id}"
    return "resp_" + base64.b64encode(route.encode()).decode()


CLAUDE_CODE = {"model": "claude-opus-4-8[1m]", "input_tokens": 900, "output_tokens": 20}
CLAUDE_CODE |= {"cache_read_tokens": 300, "cache_creation_tokens": 50}
RAW_CLAUDE = {"input_tokens": 4, "output_tokens": 1, "cache_read_input_tokens": 30}
RAW_CLAUDE |= {"cache_creation_input_tokens": 600}
LITELLM_USAGE = {
    "prompt_tokens": 100,
    "completion_tokens": 10,
    "prompt_tokens_details": {
        "cached_tokens": 30,
        "text_tokens": 20,
        "audio_tokens": None,
        "cache_creation_tokens": 50,
        "cache_creation_token_details": {
            "ephemeral_5m_input_tokens": 10,
            "ephemeral_1h_input_tokens": 40,
        },
    },
    "server_tool_use": {"web_search_requests": 2},
    "inference_geo": "us",
}
OPENROUTER = USAGE | {ID: "gen-1", "gen_ai.usage.cost": 0.25}
PROFILE = "global.anthropic.claude-sonnet-5-5"
FAILED = CHAT | {IN: 5000}

WARNS = "assumed_usage"

# Each has a span, what its call must hold, and perhaps a warning.
SPANS = {
    "the standard names": (
        span(USAGE | {READ: 30, WRITE: 20, "gen_ai.usage.reasoning.output_tokens": 4, ID: "r1"}),
        counts(100, 30, 20, 10, reasoning_tokens=4, request_id="r1", is_logger_id=None),
    ),
    "old and new names are not added": (
        span(USAGE | {"gen_ai.usage.prompt_tokens": 100, "gen_ai.usage.completion_tokens": 10}),
        counts(100, None, None, 10, is_logger_id=True, logged_at=TEN_O_CLOCK, status="ok"),
    ),
    "OpenInference": (
        span(
            {"openinference.span.kind": "LLM", "llm.model_name": "m", "llm.provider": "openai"}
            | {"llm.token_count.prompt": 100, "llm.token_count.completion": 10}
            | {"llm.token_count.prompt_details.cache_read": 30, "llm.cost.total": 0.5}
            | {"llm.invocation_parameters": '{"service_tier": "flex", "max_tokens": 9}'}
        ),
        counts(100, 30, None, 10, service_tier="flex", logged_cost=0.5, charged_cost=None),
    ),
    "the total shows the cache beside the input": (
        span(USAGE | {READ: 30, TOTAL: 140}),
        counts(130, 30, None, 10),
    ),
    "a cache above the input": (span(USAGE | {READ: 300}), counts(400, 300, None, 10), WARNS),
    "OpenLLMetry's Bedrock": (
        span(USAGE | {READ: 30, TOTAL: 110}, scope="opentelemetry.instrumentation.bedrock"),
        counts(130, 30, None, 10),
    ),
    "OpenLIT's Anthropic": (
        span(USAGE | {READ: 300, WRITE: 5}, scope="openlit.instrumentation.anthropic"),
        counts(405, 300, 5, 10),
    ),
    "OpenLLMetry's Anthropic has the cache inside": (
        span(USAGE | {READ: 30, TOTAL: 110}, scope="opentelemetry.instrumentation.anthropic"),
        counts(100, 30, None, 10),
    ),
    "Anthropic's SDK": (
        span(
            USAGE
            | {WRITE: 90, "anthropic.usage.cache_creation.ephemeral_5m_input_tokens": 20}
            | {"anthropic.usage.cache_creation.ephemeral_1h_input_tokens": 70}
            | {"anthropic.response.service_tier": "priority"}
            | {"anthropic.thinking.budget_tokens": 1024, "gen_ai.request.max_tokens": 2048}
        ),
        counts(100, None, 90, 10, cache_write_long_tokens=70, service_tier="priority"),
    ),
    "speed, geography and searches": (
        span(
            USAGE
            | {"anthropic.usage.speed": "fast", "anthropic.usage.inference_geo": "us"}
            | {"anthropic.usage.server_tool_use.web_search_requests": 3}
            | {"anthropic.usage.server_tool_use.web_fetch_requests": 2}
        ),
        {"service_tier": "fast", "region": "us", "web_searches": 3},
    ),
    "a free refusal": (
        span(CHAT | {IN: 100, OUT: 0, "anthropic.message.stop_reason": "refusal"}),
        {"status": "error", "charged_cost": 0},
    ),
    "Claude Code": (
        span(CLAUDE_CODE | {"speed": "fast", ID: "req_1"}, name="claude_code.llm_request"),
        counts(1250, 300, 50, 20, model="claude-opus-4-8", service_tier="fast", is_logger_id=True),
    ),
    "Claude Code with the standard names too": (
        span(CLAUDE_CODE | {IN: 1250, OUT: 20, "success": False}, name="claude_code.llm_request"),
        counts(1250, 300, 50, 20, status="error"),
    ),
    "Pydantic AI": (
        span(
            USAGE
            | {"gen_ai.usage.details.cache_read_tokens": 30}
            | {"gen_ai.usage.details.audio_prompt_tokens": 40}
            | {"gen_ai.usage.details.text_prompt_tokens": 60}
            | {"gen_ai.usage.details.cache_audio_read_tokens": 25}
            | {"pydantic_ai.cache.established_tokens": 30}
        ),
        counts(100, 30, None, 10, input_audio_tokens=40, cached_audio_tokens=25),
    ),
    "cached audio": (
        span(
            USAGE
            | {READ: 60, "gen_ai.usage.audio.input_tokens": 50}
            | {"gen_ai.usage.audio.cache_read.input_tokens": 45}
            | {"gen_ai.usage.audio.output_tokens": 8}
        ),
        {"input_audio_tokens": 50, "cached_audio_tokens": 45, "output_audio_tokens": 8},
    ),
    "Langfuse's SDK": (
        span(
            {"langfuse.observation.type": "generation", "langfuse.observation.model.name": "m"}
            | {"langfuse.observation.usage_details": '{"input":7,"input_cache_read":3,"output":2}'}
        ),
        counts(10, 3, None, 2, model="m"),
    ),
    "LiteLLM prints its usage as Python does": (
        span(
            USAGE
            | {"metadata.usage_object": repr(LITELLM_USAGE), "litellm.cache_hit": False}
            | {"gen_ai.cost.total_cost": 0.5}
        ),
        counts(100, 30, 50, 10, cache_write_long_tokens=40, web_searches=2, region="us")
        | {"logged_cost": 0.5, "response_cache": None},
    ),
    "a hit in LiteLLM's cache is not the call whose id it has": (
        span(USAGE | {ID: "r1", "litellm.cache_hit": True}),
        {"response_cache": "gateway_hit", "request_id": "r1_cache_hit0000000000000001"},
    ),
    "a wrapped id": (span(USAGE | {ID: wrapped(wrapped("resp_1"))}), {"request_id": "resp_1"}),
    "an id that only looks wrapped": (
        span(USAGE | {ID: "resp_bGl0ZWxsb_x"}),
        {"request_id": "resp_bGl0ZWxsb_x"},
    ),
    "Vercel 4, Claude": (
        span(vercel("anthropic.messages", 40, 9, {"anthropic": {"cacheReadInputTokens": 30}})),
        counts(70, 30, None, 9),
    ),
    "Vercel 5, Claude": (
        span(vercel("anthropic.messages", 4, 9, {"anthropic": {"usage": RAW_CLAUDE}})),
        counts(634, 30, 600, 9),
    ),
    "Vercel 6, Claude": (
        span(
            vercel(
                "anthropic.messages",
                634,
                9,
                {"anthropic": {"usage": RAW_CLAUDE}},
                totalTokens=643,
                cachedInputTokens=30,
            )
        ),
        counts(634, 30, 600, 9),
    ),
    "Vercel 5, Bedrock": (
        span(
            vercel(
                "amazon-bedrock",
                400,
                9,
                {"bedrock": {"usage": {"cacheWriteInputTokens": 60}}},
                cachedInputTokens=30,
                totalTokens=409,
            )
        ),
        counts(490, 30, 60, 9),
    ),
    "Vercel 6, Bedrock": (
        span(
            vercel(
                "amazon-bedrock",
                490,
                9,
                {
                    "bedrock": {
                        "usage": {
                            "cacheWriteInputTokens": 60,
                            "cacheDetails": [{"ttl": "1h", "inputTokens": 60}],
                        }
                    }
                },
                cachedInputTokens=30,
                **{"inputTokenDetails.noCacheTokens": 400},
            )
        ),
        counts(490, 30, 60, 9, cache_write_long_tokens=60),
    ),
    "Vercel, Gemini": (
        span(
            vercel(
                "google.generative-ai",
                100,
                9,
                {
                    "google": {
                        "groundingMetadata": {"webSearchQueries": ["a", "b"]},
                        "usageMetadata": {
                            "promptTokenCount": 100,
                            "cachedContentTokenCount": 30,
                            "candidatesTokenCount": 9,
                            "thoughtsTokenCount": 5,
                            "totalTokenCount": 114,
                        },
                    }
                },
            )
        ),
        counts(100, 30, None, 14, reasoning_tokens=5, web_searches=2),
    ),
    "Vercel, OpenAI": (
        span(
            vercel(
                "openai.responses",
                100,
                9,
                {"openai": {"serviceTier": "flex", "cachedPromptTokens": 30}},
            )
        ),
        counts(100, 30, None, 9, service_tier="flex", provider="openai"),
    ),
    "Vercel, OpenRouter": (
        span(vercel("openrouter.chat", 100, 9, {"openrouter": {"usage": {"cost": 0.25}}})),
        {"provider": "openrouter", "charged_cost": 0.25},
    ),
    "Vercel, OpenRouter on one's own key": (
        span(
            vercel(
                "openrouter.chat",
                100,
                9,
                {
                    "openrouter": {
                        "usage": {"cost": 0.25, "costDetails": {"upstreamInferenceCost": 5}}
                    }
                },
            )
        ),
        {"charged_cost": Decimal("5.25")},
        WARNS,
    ),
    "Vercel's embeddings": (
        span({"ai.operationId": "ai.embed.doEmbed", "ai.model.id": "m", "ai.usage.tokens": 70}),
        counts(70, None, None, None),
    ),
    "OpenRouter's charge": (span(OPENROUTER), {"provider": "openrouter", "charged_cost": 0.25}),
    "OpenLIT's estimate of it": (
        span(OPENROUTER, scope="openlit.instrumentation.openai"),
        {"logged_cost": 0.25, "charged_cost": None},
    ),
    "another provider's cost": (span(OPENROUTER | {ID: "r1"}), {"charged_cost": None}),
    "a cost and no counts": (
        span({MODEL: "m", "gen_ai.usage.cost": 0.25}),
        {"input_tokens": None, "logged_cost": 0.25},
    ),
    "the served tier wins": (
        span(
            USAGE
            | {"openai.request.service_tier": "priority", "openai.response.service_tier": "default"}
        ),
        {"service_tier": "default"},
    ),
    "OpenAI's client reaches another provider": (
        span(USAGE | {"gen_ai.system": "openai", "server.address": "api.deepseek.com"}),
        {"provider": "deepseek", "region": None},
    ),
    **{
        f"the host {host}": (span(USAGE | {"server.address": host}), {"region": region})
        for host, region in {
            "https://eu.api.openai.com/v1": "eu",
            "api.openai.com": None,
            "us.api.x.ai": "us",
            "dashscope.aliyuncs.com": "cn",
            "https://dashscope-intl.aliyuncs.com/compatible-mode/v1": "intl",
            "europe-west4-aiplatform.googleapis.com": "europe-west4",
            "aiplatform.eu.rep.googleapis.com": "eu",
            "aiplatform.googleapis.com": None,
            "bedrock-runtime.us-gov-west-1.amazonaws.com": "us-gov-west-1",
            "bedrock-runtime.us-east-1.amazonaws.com": "us-east-1",
            "gov.api.openai.com": "fedramp",
            "eu.api.openai.com.example": None,
        }.items()
    },
    "the requested profile": (
        span(USAGE | {MODEL: PROFILE, "gen_ai.response.model": "claude-sonnet-5-5"}),
        {"model": PROFILE},
    ),
    "another model served it": (
        span(USAGE | {MODEL: PROFILE, "gen_ai.response.model": "claude-opus-5"}),
        {"model": "claude-opus-5", "region": "global"},
    ),
    "the requested path": (
        span(
            USAGE
            | {MODEL: "projects/p/locations/us-east5/publishers/google/models/m"}
            | {"gen_ai.response.model": "m-001"}
        ),
        {"model": "m-001", "provider": "vertex_ai", "region": "us-east5"},
    ),
    "an image": (
        span(USAGE | {MODEL: "gemini-2.5-flash-image", OUT: 1290, "gen_ai.output.type": "image"}),
        {"output_image_tokens": 1290},
    ),
    "an image model that says nothing of its output": (
        span(USAGE | {MODEL: "gemini-2.5-flash-image", OUT: 1290}),
        {"output_tokens": 1290},
        WARNS,
    ),
    "a request that was turned away": (
        span(FAILED | {"error.type": "RateLimitError"}),
        {"input_tokens": 0, "status": "error"},
    ),
    "one with only a status code": (
        span(FAILED | {"http.response.status_code": 400}, status={"code": 2}),
        {"input_tokens": 0, "status": "error"},
    ),
    "a request that timed out": (
        span(FAILED | {"error.type": "Timeout"}),
        {"input_tokens": 5000, "status": "error"},
        WARNS,
    ),
    "LiteLLM's estimate": (
        span(CHAT | {"litellm.usage.estimated_input_tokens": 50, "error.type": "Timeout"}),
        {"input_tokens": None},
    ),
    "a request that only its status shows to be turned away": (
        span(FAILED, status={"code": 2, "message": "RateLimitError: slow down"}),
        {"input_tokens": 0, "status": "error"},
    ),
    "output alone": (span(CHAT | {OUT: 5}), {"output_tokens": 5}, WARNS),
    "a region in the URL": (
        span(USAGE | {"url.full": "https://eu.api.openai.com/v1/responses"}),
        {"region": "eu"},
    ),
    "a background window": (
        span(
            USAGE
            | {"llm.invocation_parameters": '{"background_options": {"completion_window": "2h"}}'}
        ),
        {"service_tier": "background_2h"},
    ),
    "OpenLLMetry's Bedrock with no scope": (
        span(USAGE | {READ: 60}, name="bedrock.converse", scope=""),
        {"input_tokens": 160},
    ),
    "Vercel's metadata, cut short": (
        span(USAGE | {"ai.response.providerMetadata": '{"anthropic": {"cacheReadInputTokens": 6'}),
        {"input_tokens": 100},
        WARNS,
    ),
    "a stream that was closed early": (span(FAILED), {"input_tokens": 5000, "status": "ok"}, WARNS),
}


def test_each_span_becomes_its_call(load_logs):
    """One load for all, in which each span has a file and a trace of its own."""
    files = {f"otel/{number:02}.jsonl": name for number, name in enumerate(SPANS)}
    lines = {
        file: json.dumps(SPANS[name][0]).replace('"aa"', f'"a{number}"')
        for number, (file, name) in enumerate(files.items())
    }
    loaded = load_logs(lines)
    calls = zip(SPANS.items(), loaded.calls, strict=True)
    found = {name: {key: call[key] for key in case[1]} for (name, case), call in calls}
    assert found == {name: case[1] for name, case in SPANS.items()}
    warned = [row for row in loaded.files if row["issue_kind"]]
    assert [(files[row["source_file"]], row["issue_kind"]) for row in warned] == [
        (name, WARNS) for name, case in SPANS.items() if WARNS in case
    ]


def test_a_count_that_no_rule_reads_is_named_under_any_namespace(load_logs):
    unread = {
        "gen_ai.usage.hologram_tokens": 5,
        "llm.token_count.prompt_details.smell": 5,
        "minimax.usage.characters": 5,
        "acme.billed_tokens": 5,
        "thinking_extra_tokens": 5,
    }
    harmless = {
        "gen_ai.usage.unused_tokens": 0,
        "gen_ai.request.max_tokens": 5,
        "llm.openai.max_completion_tokens": 5,
        "gen_ai.response.tokens_per_second": 5,
        "process.memory.usage.bytes": 5,
        "acme.usage.input_tokens": 100,
        "acme.total_tokens": 110,
    }
    loaded = load_logs({"otel/a.jsonl": [span(USAGE | unread | harmless)]})
    assert loaded.columns("input_tokens", "output_tokens") == [(100, 10)]
    assert set(loaded.kinds) == {"assumed_usage"}
    assert sorted(detail.split("`")[1] for _, detail in loaded.findings) == [
        "acme.billed_tokens",
        "hologram_tokens",
        "minimax.usage.characters",
        "prompt_details.smell",
        "thinking_extra_tokens",
    ]


def test_a_span_with_counts_that_is_no_call_leaves_a_finding(load_logs):
    spans = [
        {"input_tokens": 5, "model": "m"},
        {"mlflow.chat.tokenUsage": '{"input_tokens": 5}'},
        {TOTAL: 5},
        {"gen_ai.usage.audio.input_tokens": 5},
    ]
    loaded = load_logs({f"otel/{n}.jsonl": [span(one, f"1{n}")] for n, one in enumerate(spans)})
    assert loaded.calls == []
    assert len({row["source_file"] for row in loaded.files if row["issue_kind"]}) == len(spans)


def test_other_spans_are_passed_over_in_silence(load_logs):
    lines = [
        span({"http.response.status_code": 200, "model": "Invoice"}, "01"),
        span({MODEL: "m", "anthropic.message.count_tokens.input_tokens": 50}, "02"),
        span({KIND: "execute_tool", "result_tokens": 50}, "03"),
        span({"llm.anthropic.usage": "{'input_tokens': 5}"}, "04"),
    ]
    loaded = load_logs({"otel/a.jsonl": lines, "otel/empty.json": '{"resourceSpans": []}'})
    assert (loaded.calls, loaded.findings) == ([], [])


def printed(span_id, tokens_in, parent=None):
    """As the Python SDK's console exporter prints a span."""
    return {
        "name": "chat",
        "context": {"trace_id": "0x" + "a" * 32, "span_id": f"0x{span_id:016x}"},
        "parent_id": parent and f"0x{parent:016x}",
        "start_time": "2026-08-20T10:00:00.000000Z",
        "status": {"status_code": "UNSET"},
        "attributes": USAGE | {IN: tokens_in},
        "resource": {"attributes": {"service.name": "shop"}},
    }


PRINTED = [printed(1, 100), printed(2, 100, parent=1), printed(3, 7)]
NUMBERED = [
    one
    | {"context": {"trace_id": 2**127, "span_id": number}, "start_time": START}
    | {"parent_id": None, "parent": {"span_id": 1} if number == 2 else None}
    for number, one in enumerate(PRINTED, 1)
]
JAEGER = {
    "processes": {"p1": {"serviceName": "shop"}},
    "spans": [
        {
            "traceID": "aa",
            "spanID": str(number),
            "processID": "p1",
            "startTime": START // 1000,
            "references": [{"refType": "CHILD_OF", "spanID": "01"}] * (number == 2),
            "tags": [{"key": key, "value": value} for key, value in one["attributes"].items()],
        }
        for number, one in enumerate(PRINTED, 1)
    ],
}
TEMPO = [
    chat(tokens, 10, at, under, resource={"service.name": "shop"})["resourceSpans"][0]
    for tokens, at, under in [(100, "AAAAAAAAAAE=", ""), (100, "2", "1"), (7, "3", "")]
]


@pytest.mark.parametrize(
    "content",
    [
        PRINTED,
        json.dumps(PRINTED),
        "\n".join(json.dumps(one, indent=4) for one in PRINTED),
        [{"spans": NUMBERED, "final_output": "done"}],
        [{"data": [JAEGER]}],
        [{"batches": TEMPO}],
        [{"trace": {"resourceSpans": TEMPO}}],
    ],
    ids=["lines", "list", "console", "numbers", "Jaeger", "Tempo", "Tempo 2"],
)
def test_every_shape_gives_the_same_calls(load_logs, content):
    loaded = load_logs({"otel/a.json": content})
    assert sorted(loaded.columns("input_tokens", "logged_at", "feature")) == [
        (7, TEN_O_CLOCK, "shop"),
        (100, TEN_O_CLOCK, "shop"),
    ]
    assert loaded.findings == []


LOGS = {"resourceLogs": [{"scopeLogs": []}]}


def test_a_file_with_records_and_no_span_is_refused(load_logs):
    files = {
        "otel/logs.jsonl": [LOGS],
        "otel/metrics.jsonl": [{"resourceMetrics": [{}]}],
        "otel/other_spans.json": [{"spans": [{"label": "chat", "tokens": 5}]}],
        "otel/responses.jsonl": [{"id": "r1", "usage": {"input_tokens": 5}}],
        "otel/zipkin.json": [{"id": "01", "name": "chat", "tags": {IN: "5"}}],
    }
    assert load_logs(files).kinds == ["unread_file"] * len(files)


def test_spans_are_read_among_what_is_not(load_logs):
    lines = [LOGS, LOGS | chat(5, 1), {"spans": [{"label": "chat"}, printed(2, 7)]}]
    loaded = load_logs({"otel/a.jsonl": [*lines, chat(-1, 1, "03")]})
    assert loaded.kinds == ["skipped_row"]
    assert [call["input_tokens"] for call in loaded.calls if not call["problem"]] == [5, 7]
    assert [call["problem"] for call in loaded.calls if call["problem"]] == [
        "spans: one is of no known shape",
        "input_tokens: -1 is negative",
    ]


@pytest.mark.parametrize(
    ("scope", "call_type", "expected"),
    [
        ("litellm", "aretrieve_batch", [("batch", True)]),
        ("litellm", "aget_responses", [(None, None)]),
        ("litellm", "aresponses", [(None, None)] * 2),
        ("app", "embed_batch", [(None, None)] * 2),
    ],
)
def test_what_litellm_retrieves_again_counts_once(load_logs, scope, call_type, expected):
    spans = [span(USAGE | {KIND: call_type, ID: at}, at, scope=scope) for at in ("01", "02")]
    assert load_logs({"otel/a.jsonl": spans}).columns("service_tier", "is_sum") == expected
