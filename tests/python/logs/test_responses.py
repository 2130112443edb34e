"""`responses/`, on made-up lines."""

from datetime import datetime

import pytest

TS = "2026-08-20T10:00:00Z"
AT = datetime(2026, 8, 20, 10)
UNIX = 1787220000
TOKENS = ("input_tokens", "output_tokens")

CHAT = {
    "id": "chatcmpl-1",
    "object": "chat.completion",
    "created": UNIX,
    "model": "gpt-5.4",
    "usage": {"prompt_tokens": 100, "completion_tokens": 20},
}
MESSAGE = {
    "id": "msg_1",
    "type": "message",
    "model": "claude-sonnet-5",
    "usage": {"input_tokens": 100, "output_tokens": 20},
}
GEMINI = {
    "modelVersion": "gemini-2.5-pro",
    "usageMetadata": {"promptTokenCount": 100, "candidatesTokenCount": 20},
}
RESPONSE = CHAT | {"id": "resp_1", "object": "response", "status": "completed"}


@pytest.fixture
def read(load_logs):
    return lambda *lines: load_logs({"responses/log.jsonl": list(lines)})


def timed(body, **fields):
    return {"ts": TS, "response": body, **fields}


def test_generic_fields_win_over_the_body(read):
    body = CHAT | {"user": "u1", "metadata": {"team": "ads", "feature": "chat"}}
    loaded = read(body, timed(body, team="search", provider="azure"))
    assert loaded.columns("team", "feature", "user_id", "provider", "logged_at") == [
        ("ads", "chat", "u1", None, AT),
        ("search", "chat", "u1", "azure", AT),
    ]


def test_a_body_with_no_time_says_what_to_add(read):
    assert "add `ts`" in read(MESSAGE).calls[0]["problem"]


@pytest.mark.parametrize(
    ("body", "kinds"),
    [
        (CHAT | {"usage": {"completion_tokens": 20}}, ["assumed_usage"]),
        (CHAT | {"usage": {"prompt_tokens": 100}, "choices": []}, ["assumed_usage"]),
        (CHAT | {"usage": {"prompt_tokens": 100}, "object": "list", "data": []}, []),
    ],
)
def test_half_a_usage_is_a_warning_except_in_an_embedding(read, body, kinds):
    assert read(body).kinds == kinds


def test_a_file_of_another_kind_is_refused(read):
    [(kind, detail)] = read({"invoice": 1}).findings
    assert kind == "unread_file"
    assert "`usage`" in detail


def test_only_the_responses_id_is_the_providers(read):
    converse = {"usage": {"inputTokens": 1}, "ResponseMetadata": {"RequestId": "aws-1"}}
    loaded = read(
        CHAT,
        timed(CHAT, request_id="chatcmpl-1"),
        timed(CHAT, request_id="mine"),
        timed(converse, model="m"),
    )
    assert [(call["request_id"], bool(call["is_logger_id"])) for call in loaded.calls] == [
        ("chatcmpl-1", False),
        ("chatcmpl-1", False),
        ("mine", True),
        ("aws-1", True),
    ]


def test_a_regional_host_gives_the_region(read):
    assert read(timed(CHAT, base_url="https://eu.api.openai.com/v1")).columns("region") == [("eu",)]


def test_another_models_unread_count_is_a_warning(read):
    svg = {"model": "gpt-6.2-sol", "output_tokens": 1, "paths": 7}
    assert read(CHAT | {"svg_usage": svg}).kinds == ["assumed_usage"]


def test_a_background_window_is_a_tier(read):
    def window(hours):
        return {"background_options": {"completion_window": hours}}

    loaded = read(
        RESPONSE | window("8h") | {"service_tier": "default"},
        timed(RESPONSE, request=window("2h")),
        RESPONSE | {"background": True},
    )
    assert loaded.columns("service_tier") == [("background_8h",), ("background_2h",), (None,)]


def test_other_models_in_a_response_are_calls_of_their_own(read):
    drawn = {"input_tokens": 5, "output_tokens": 900}
    advice = {"type": "advisor_message", "model": "claude-opus-5", **drawn}
    loaded = read(
        RESPONSE
        | {"tools": [{"type": "image_generation", "model": "gpt-image-2"}]}
        | {"tool_usage": {"image_gen": drawn, "web_search": {"num_requests": 0}}},
        CHAT | {"svg_usage": {"model": "gpt-6.2-sol", "reasoning_tokens": 9, **drawn}},
        timed(MESSAGE | {"usage": MESSAGE["usage"] | {"iterations": [advice]}}),
    )
    assert loaded.columns("request_id", "model", "output_tokens", "output_image_tokens") == [
        ("resp_1", "gpt-5.4", 20, None),
        ("resp_1#1", "gpt-image-2", 900, 900),
        ("chatcmpl-1", "gpt-5.4", 20, None),
        ("chatcmpl-1#1", "gpt-6.2-sol", 900, None),
        ("msg_1", "claude-sonnet-5", 20, None),
        ("msg_1#1", "claude-opus-5", 900, None),
    ]
    assert loaded.findings == []


INLINED = [{"response": {"usageMetadata": GEMINI["usageMetadata"]}, "metadata": {"key": "k"}}]
GEMINI_JOB = {"name": "batches/b", "metadata": {"createTime": TS, "model": "models/gemini-2.5-pro"}}
OPENAI_RESULT = {"status_code": 200, "body": CHAT}
ANTHROPIC_RESULT = {"type": "succeeded", "message": MESSAGE}
BATCHES = {
    "OpenAI": {"custom_id": "c", "response": OPENAI_RESULT},
    "Anthropic": {"ts": TS, "custom_id": "c", "result": ANTHROPIC_RESULT},
    "Gemini": timed(GEMINI, key="k"),
    "Gemini's SDK": timed({"model_version": "m", "usage_metadata": GEMINI["usageMetadata"]}, key=1),
    "Vertex": {"processed_time": TS, "response": GEMINI},
    "Bedrock": {"ts": TS, "recordId": "r", "modelOutput": MESSAGE},
    "a saved Anthropic job": {"batch": {"created_at": TS}, "results": [ANTHROPIC_RESULT]},
    "a saved Gemini job": {"batch": GEMINI_JOB, "results": [{"body": GEMINI}]},
    "a saved job's own start": {
        "batch": {"name": "batches/b"},
        "started_at": UNIX,
        "results": [{"body": GEMINI}],
    },
    "Gemini's job": GEMINI_JOB | {"response": {"inlinedResponses": {"inlinedResponses": INLINED}}},
    "the job of Gemini's SDK": {
        "name": "batches/b",
        "create_time": TS,
        "model": "gemini-2.5-pro",
        "dest": {"inlined_responses": INLINED},
    },
    "Mistral's job": {
        "object": "batch",
        "outputs": [{"custom_id": "c", "response": OPENAI_RESULT}],
    },
}


@pytest.mark.parametrize("line", BATCHES.values(), ids=BATCHES)
def test_a_batch_result_has_the_batch_tier_and_a_time(read, line):
    assert read(line).columns("problem", "service_tier", "logged_at", *TOKENS) == [
        (None, "batch", AT, 100, 20)
    ]


@pytest.mark.parametrize(
    "line",
    [
        {"custom_id": "c", "response": None, "error": {"code": "batch_expired"}},
        {"custom_id": "c", "result": {"type": "errored"}},
        {"object": "batch", "usage": {"input_tokens": 100}},
        {"type": "message_batch"},
        GEMINI_JOB,
        {"processedRecordCount": 1, "inputTokenCount": 100},
    ],
)
def test_a_job_or_an_unanswered_request_is_skipped_aloud(read, line):
    loaded = read(line)
    assert (loaded.calls, loaded.kinds) == ([], ["skipped_row"])


def gemini_chunk(prompt, output, finish=None, name="g1", snake_case=False):
    candidate = {"content": {"parts": [{"text": "a"}]}}
    if snake_case:
        return {
            "model_version": "gemini-2.5-pro",
            "response_id": name,
            "candidates": [candidate | {"finish_reason": finish}],
            "usage_metadata": {"prompt_token_count": prompt, "candidates_token_count": output},
        }
    return GEMINI | {
        "candidates": [candidate | ({"finishReason": finish} if finish else {})],
        "usageMetadata": {"promptTokenCount": prompt, "candidatesTokenCount": output},
        **({"responseId": name} if name else {}),
    }


def chat_chunk(delta=None, finish=None, output=None):
    choices = [{"delta": delta or {}, "finish_reason": finish}] if delta or finish else []
    usage = output and {"prompt_tokens": 100, "completion_tokens": output}
    return CHAT | {"object": "chat.completion.chunk", "choices": choices, "usage": usage}


START = MESSAGE | {"stop_reason": None, "usage": {"input_tokens": 100, "output_tokens": 1}}
UNDER_WAY = RESPONSE | {"status": "in_progress", "usage": None}
INTERACTION = {"id": "i1", "model": "gemini-3.8-flash"}
STREAMS = {
    "Anthropic": [
        {"type": "message_start", "message": START},
        {"type": "content_block_delta", "delta": {"text": "a"}},
        {"type": "message_delta", "delta": {}, "usage": {"output_tokens": 20}},
    ],
    "Gemini": [gemini_chunk(90, 5), gemini_chunk(90, 9), gemini_chunk(100, 20, "STOP")],
    "Gemini's SDK": [
        gemini_chunk(90, 5, snake_case=True),
        gemini_chunk(100, 20, "STOP", snake_case=True),
    ],
    "Gemini with no id": [gemini_chunk(100, 5, name=None), gemini_chunk(100, 20, "STOP", None)],
    "Chat that counts as it goes": [
        chat_chunk({"content": "a"}, output=5),
        chat_chunk(finish="stop", output=20),
    ],
    "Chat": [chat_chunk({"role": "assistant"}), chat_chunk(finish="stop"), chat_chunk(output=20)],
    "Responses": [
        {"type": "response.created", "response": UNDER_WAY},
        {"type": "response.output_text.delta", "delta": "a"},
        {"type": "response.completed", "response": RESPONSE},
    ],
    "polls": [UNDER_WAY, UNDER_WAY, RESPONSE],
    "Interactions": [
        {"event_type": "interaction.created", "interaction": INTERACTION},
        {"event_type": "step.delta", "delta": {"text": "a"}},
        {
            "event_type": "interaction.completed",
            "interaction": INTERACTION
            | {"usage": {"total_input_tokens": 100, "total_output_tokens": 20}},
        },
    ],
}
LAYOUTS = {
    "lines": lambda events: [timed(event) for event in events],
    "bare lines": lambda events: [event | {"ts": TS} for event in events],
    "a list": lambda events: [timed(events)],
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("events", STREAMS.values(), ids=STREAMS)
def test_a_stream_is_one_call_at_its_last_counts(read, events, layout):
    loaded = read(*layout(events))
    assert loaded.columns("problem", *TOKENS) == [(None, 100, 20)]
    assert loaded.findings == []


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("name", list(STREAMS)[:5])
def test_a_stream_with_no_end_is_a_warning(read, name, layout):
    loaded = read(*layout(STREAMS[name][:-1]))
    assert (len(loaded.calls), loaded.kinds) == (1, ["assumed_usage"])


def test_a_stream_with_no_start_is_a_warning(read):
    assert read(*STREAMS["Anthropic"][1:]).kinds == ["missing_usage"]


def test_the_start_of_a_message_is_a_warning(read):
    assert read(timed(START)).kinds == ["assumed_usage"]


@pytest.mark.parametrize("name", ["Anthropic", "Gemini", "Gemini with no id", "Chat", "Responses"])
def test_a_stream_that_starts_after_the_end_is_another(read, name):
    assert read(*map(timed, STREAMS[name] * 2)).columns(*TOKENS) == [(100, 20)] * 2


def test_streams_that_interleave_stay_apart_and_keep_early_searches(read):
    searching = gemini_chunk(100, 1)
    searching["candidates"][0]["groundingMetadata"] = {"webSearchQueries": ["q"]}
    chunks = [
        searching,
        gemini_chunk(7, 1, name="g2"),
        gemini_chunk(100, 20, "STOP"),
        gemini_chunk(7, 3, "STOP", "g2"),
    ]
    assert read(*map(timed, chunks)).columns(*TOKENS, "web_searches") == [(100, 20, 1), (7, 3, 0)]


def test_a_file_of_nothing_but_pieces_of_text_is_a_warning(read):
    piece = {"type": "response.output_text.delta", "delta": "a"}
    assert read(piece, piece).kinds == ["missing_usage"]
    assert read(piece, RESPONSE).kinds == []


EARLY, LAST = gemini_chunk(50, 4), gemini_chunk(48, 9, "STOP")


@pytest.mark.parametrize(
    ("files", "calls", "kinds"),
    [
        ([[EARLY], [LAST]], [(48, 9)], []),
        ([[LAST, EARLY]], [(48, 9)], []),
        ([[EARLY], [gemini_chunk(48, 9)]], [(48, 9)], ["assumed_usage"]),
        ([[EARLY | {"candidates": []}, LAST | {"candidates": []}]], [(48, 9)], ["duplicate"]),
        ([[EARLY], [gemini_chunk(48, 9, "STOP", "g2")]], [(50, 4), (48, 9)], ["assumed_usage"]),
        ([[gemini_chunk(50, 4, "STOP")], [LAST]], [(50, 4), (48, 9)], []),
    ],
    ids=["two files", "reversed", "no end", "no candidates", "another id", "a reused id"],
)
def test_geminis_chunks_are_one_call_wherever_they_lie(load_logs, files, calls, kinds):
    loaded = load_logs({f"responses/{n}.jsonl": [*map(timed, f)] for n, f in enumerate(files)})
    assert (loaded.columns(*TOKENS), loaded.kinds) == (calls, kinds)
