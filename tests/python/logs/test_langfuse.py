"""`langfuse/`. The rows are made up, and `test_recordings.py` has those that real clients sent."""

import csv
import io
import json

import pytest

COUNTS = ("input_tokens", "cached_tokens", "cache_write_tokens", "output_tokens")
PLAIN = {"input": 1000, "output": 100, "total": 1100}
FROM_LITELLM = {"litellm_call_id": "c1"}


def generation(span_id="g1", usage=PLAIN, *, day=20, **fields):
    return {
        "id": span_id,
        "traceId": f"trace-{span_id}",
        "type": "GENERATION",
        "startTime": f"2026-08-{day}T10:00:00.000Z",
        "model": "gpt-4.1",
        "usageDetails": usage,
    } | fields


@pytest.fixture
def read(load_logs):
    """Each argument is a file's rows."""
    return lambda *files: load_logs({f"langfuse/{n}.jsonl": rows for n, rows in enumerate(files)})


def counts(loaded, names=COUNTS):
    return [tuple(count or 0 for count in call) for call in loaded.columns(*names)]


def test_every_kind_of_export_gives_the_same_call(load_logs):
    trace = {"id": "t", "timestamp": "2026-08-20T10:00:00Z", "name": "answers", "userId": "u1"}
    observation = generation(traceId="t")
    blob = {"id": "g1", "trace_id": "t", "type": "GENERATION", "start_time": "2026-08-20 10:00:00"}
    blob |= {"provided_model_name": "gpt-4.1", "usage_details": json.dumps(PLAIN)}
    blob |= {"trace_name": "answers", "user_id": "u1"}
    table = io.StringIO()
    csv.writer(table).writerows([blob.keys(), blob.values()])
    old = generation(usage=None, traceId="t", promptTokens=1000, completionTokens=100)
    score = {"id": "s", "timestamp": "2026-08-20T10:00:00Z", "value": 1}
    for files in (
        {"observations_v2/a.csv": table.getvalue()},
        {
            "observations/a.jsonl": [observation],
            "traces/a.jsonl": [trace],
            "scores/a.jsonl": [score],
        },
        {"reply.json": json.dumps({"data": [old]}), "traces.json": json.dumps({"data": [trace]})},
        {"download.json": json.dumps({"trace": trace, "observations": [observation]})},
    ):
        loaded = load_logs({f"langfuse/{name}": content for name, content in files.items()})
        columns = ("request_id", "is_logger_id", "feature", "user_id", "operation_id", *COUNTS[::3])
        assert loaded.columns(*columns) == [("g1", True, "answers", "u1", "t", 1000, 100)]
        assert loaded.findings == []


def test_a_parent_lends_its_tags_and_is_no_call(read):
    agent = generation("agent", type="AGENT", traceId="t", tags=["team:search"], sessionId="s1")
    inner = generation(traceId="t", parentObservationId="agent", metadata={"feature": "chat"})
    loaded = read([agent], [inner])
    assert loaded.columns("request_id", "team", "feature", "session_id") == [
        ("g1", "search", "chat", "s1")
    ]


def test_the_latest_copy_of_an_observation_counts(read):
    early = generation(usage={"input": 1000}, updatedAt="2026-08-20T10:00:01Z")
    loaded = read([generation(updatedAt="2026-08-20T10:00:09Z")], [early])
    assert (counts(loaded), loaded.kinds) == ([(1000, 0, 0, 100)], ["duplicate"])


def test_what_is_missing_is_named(read):
    assert read([{"id": "t", "timestamp": "2026-08-20T10:00:00Z"}]).kinds == ["missing_usage"]
    assert read([generation(usage={}, model=None)]).kinds == ["skipped_row"]
    assert "`type`" in read([{"id": "a", "startTime": "2026-08-20"}]).findings[0][1]
    assert "input" in read([generation(usage={"input": "many"})]).calls[0]["problem"]


ANTHROPIC = {"cache_read_input_tokens": 600, "cache_creation_input_tokens": 300}


@pytest.mark.parametrize(
    "usage",
    [
        {"input": 100, "input_cached_tokens": 600, "input_cache_creation": 300, "total": 1100},
        {"input": 100, **ANTHROPIC},
        {"input": 400, **ANTHROPIC, "total": 1100},
        {"input": 700, **ANTHROPIC, "total": 1100},
        {"input": 1000, **ANTHROPIC, "total": 1100},
        {"input": 1000, "prompt_details.cache_read": 600, "prompt_details.cache_write": 300},
        {"input": 400, "input_cached_tokens": 600, "cache_write.input_tokens": 300, "total": 1400},
        {"input": 0, "input_text_tokens": 100, **ANTHROPIC, "total": 1100},
        {"input": 0, "input_modality_1": 100, **ANTHROPIC, "total": 1100},
        {"input": 100, **ANTHROPIC, "input_cache_creation_1h": 300},
        {
            "input": 100,
            **ANTHROPIC,
            "cache_creation_input_tokens": 80,
            "input_cache_creation_5m": 220,
        },
    ],
)
def test_each_token_counts_once_however_the_buckets_overlap(read, usage):
    loaded = read([generation(usage=usage | {"output": 100})])
    assert (counts(loaded), loaded.findings) == ([(1000, 600, 300, 100)], [])


def test_reasoning_and_media_are_added_to_their_wholes(read):
    usage = {"input": 10, "input_modality_4": 90, "output": 5, "output_reasoning": 45, "total": 150}
    names = ("input_tokens", "input_audio_tokens", "output_tokens", "reasoning_tokens")
    assert counts(read([generation(usage=usage)]), names) == [(100, 90, 50, 45)]


@pytest.mark.parametrize(
    ("tokens_in", "sent_in", "expected", "kinds"),
    [
        (1000, 1000, 1000, []),
        (400, 1000, 1000, []),
        (100, 1000, 1000, []),
        (100, 100, 1000, []),
        (100, None, 1000, []),
        (1000, None, 1900, ["assumed_usage"]),
    ],
)
def test_a_spans_own_input_shows_where_the_cache_is(read, tokens_in, sent_in, expected, kinds):
    usage = {"input": tokens_in, "output": 100, "cache_read_tokens": 600, "cache_write_tokens": 300}
    metadata = {"attributes": json.dumps({"gen_ai.usage.input_tokens": sent_in})}
    loaded = read([generation(usage=usage | {"total": sum(usage.values())}, metadata=metadata)])
    assert (counts(loaded), loaded.kinds) == ([(expected, 600, 300, 100)], kinds)


def test_a_tracer_that_leaves_the_cache_out_is_known_by_its_scope(read):
    attributes = {"gen_ai.usage.input_tokens": "1000", "gen_ai.usage.cache_read_input_tokens": "60"}
    metadata = {
        "attributes": attributes,
        "scope": {"name": "opentelemetry.instrumentation.bedrock"},
    }
    usage = {"input": 940, "input_cached_tokens": 60, "output": 100}
    assert counts(read([generation(usage=usage, metadata=metadata)])) == [(1060, 60, 0, 100)]


def test_litellms_input_holds_its_writes_though_no_total_shows_it(read):
    loaded = read([generation("time-10-00-00-1_msg_1", {"input": 400, "output": 100, **ANTHROPIC})])
    assert (counts(loaded), loaded.kinds) == ([(1000, 600, 300, 100)], ["assumed_usage"])


@pytest.mark.parametrize(("tier", "wholes"), [("priority", (1000, 100)), ("flex", (0, 0))])
@pytest.mark.parametrize("has_total", [True, False])
def test_keys_named_after_a_tier_give_the_tier_that_served(read, tier, wholes, has_total):
    usage = {"input": wholes[0], f"input_{tier}": 400, f"input_{tier}_cache_read": 600}
    usage |= {f"input_{tier}_cache_creation": 300}
    usage |= {"output": wholes[1], f"output_{tier}": 70, f"output_{tier}_reasoning": 30}
    usage["total"] = 1100 if has_total else sum(usage.values())
    loaded = read([generation(usage=usage, modelParameters={"service_tier": "auto"})])
    assert loaded.columns(*COUNTS, "service_tier") == [(1000, 600, 300, 100, tier)]
    assert loaded.findings == []


@pytest.mark.parametrize(
    ("key", "tokens"),
    [
        ("input_glacier_cache_read", (1050, 100)),
        ("output_hologram", (1000, 150)),
        ("input_audio_seconds", (1000, 100)),
        ("input_text_characters", (1000, 100)),
        ("prompt_details.glacier", (1000, 100)),
        ("images", (1000, 100)),
    ],
)
def test_a_count_that_no_rule_reads_is_a_warning(read, key, tokens):
    usage = {"input": 1000, "output": 100}
    loaded = read([generation("a", usage | {key: 50}), generation("b", usage | {key: 0})])
    assert loaded.columns("input_tokens", "output_tokens") == [tokens, (1000, 100)]
    (finding,) = loaded.findings
    assert finding[0] == "assumed_usage" and key in finding[1]


@pytest.mark.parametrize(
    "fields",
    [
        {"usage": {"seconds": 12.5}},
        {"usage": {"input": 500}, "unit": "CHARACTERS"},
        {"usage": None, "unit": "IMAGES", "inputUsage": 2},
    ],
)
def test_other_units_are_not_tokens_and_keep_their_cost(read, fields):
    loaded = read([generation(**fields, costDetails={"total": 3})])
    assert loaded.columns("input_tokens", "logged_cost") == [(None, 3)]
    assert loaded.kinds == ["assumed_usage"]


def test_a_gateway_hit_is_not_the_call_that_filled_the_cache(read):
    loaded = read(
        [
            generation("time-1_chatcmpl-A", metadata={"cache_hit": False}),
            generation("time-2_chatcmpl-A", metadata={"cache_hit": True}, totalCost=1),
            generation("g3", metadata=FROM_LITELLM | {"cache_hit": "True", "response_id": "A"}),
            generation("g4", name="litellm-acompletion", tags=["cache_hit:True"]),
            generation("g5", metadata={"cache_hit": True}, totalCost=1),
        ]
    )
    assert loaded.columns("request_id", "response_cache", "logged_cost") == [
        ("chatcmpl-A", None, None),
        ("time-2_chatcmpl-A", "gateway_hit", None),
        ("g3", "gateway_hit", None),
        ("g4", "gateway_hit", None),
        ("g5", None, 1),
    ]
    assert loaded.kinds == ["assumed_usage"]


def test_ids_providers_and_regions(read):
    own = "chatcmpl-0b1c2d3e-4f50-4a6b-8c7d-9e0f1a2b3c4d"
    attributes = {"gen_ai.response.id": "chatcmpl-A", "server.address": "eu.api.openai.com"}
    vertex = {"hidden_params": {"litellm_model_name": "vertex_ai/m"}, "vertex_location": "us-east5"}
    loaded = read(
        [
            generation("a", metadata={"attributes": attributes, "ls_provider": "openai"}),
            generation(f"time-10-00-00-1_{own}"),
            generation("c", metadata=vertex | {"response_id": "V1"}),
        ]
    )
    assert loaded.columns("request_id", "is_logger_id", "provider", "region") == [
        ("chatcmpl-A", False, "openai", "eu"),
        (own, True, None, None),
        ("V1", False, "vertex_ai", "us-east5"),
    ]


def test_only_a_cost_that_openrouter_wrote_is_a_charge(read):
    routed = {"gen_ai.response.id": "gen-1"}
    given = {"providedCostDetails": {"total": 2}, "totalCost": 2}
    loaded = read(
        [
            generation("a", metadata={"attributes": routed | {"gen_ai.usage.cost": 2}}),
            generation("b", metadata={"attributes": routed}, **given),
            generation("time-1_gen-3", metadata={"usage_object": {"prompt_tokens": 9, "cost": 2}}),
            generation("d", metadata={"attributes": routed}, totalCost=2),
            generation("time-1_gen-5", **given),
            generation("f", **given),
        ]
    )
    assert loaded.columns("charged_cost") == [(2,)] * 3 + [(None,)] * 3


@pytest.mark.parametrize(
    ("message", "output", "billed", "kinds"),
    [
        ("Error code: 429 - {'error': {}}", 0, (0, 0, None), []),
        ("litellm.BadRequestError: too long", 0, (0, 0, None), []),
        ("Request timed out.", 0, (1000, 0, 1), ["assumed_usage"]),
        ("Error code: 529", 40, (1000, 40, 1), []),
    ],
)
def test_only_a_request_that_was_served_is_billed(read, message, output, billed, kinds):
    usage = {"input": 1000, "output": output}
    loaded = read([generation(usage=usage, level="ERROR", statusMessage=message, totalCost=1)])
    assert (loaded.columns(*COUNTS[::3], "logged_cost"), loaded.kinds) == ([billed], kinds)


def test_what_litellm_retrieves_again_counts_once(read):
    loaded = read(
        [
            generation("time-1_resp_A", name="litellm-aresponses", totalCost=1),
            generation("time-2_batch_a", name="litellm-aretrieve_batch", totalCost=1),
        ],
        [
            generation("time-3_resp_B", name="litellm-aget_responses", totalCost=1, day=25),
            generation("time-4_batch_a", name="litellm:key", totalCost=1, day=25),
            generation("time-5_resp_C", {"input": 7}, name="litellm-aget_responses", totalCost=0),
        ],
    )
    assert loaded.columns("request_id", "service_tier") == [("resp_A", None), ("batch_a", "batch")]
    assert loaded.calls[1]["is_sum"]


def test_a_compaction_in_litellms_usage_is_a_call_of_its_own(read):
    steps = [
        {"type": "compaction", "input_tokens": 900, "output_tokens": 70},
        {"type": "message", "input_tokens": 100, "output_tokens": 30},
    ]
    usage = {"prompt_tokens": 1000, "completion_tokens": 100, "iterations": steps}
    loaded = read([generation("time-1_msg_1", metadata={"usage_object": usage})])
    assert loaded.columns("request_id", *COUNTS[::3]) == [("msg_1", 100, 30), ("msg_1#1", 900, 70)]


def test_an_image_models_output_is_an_image(read):
    loaded = read([generation(model="gpt-image-1")])
    assert loaded.columns("output_image_tokens") == [(100,)]


def test_cached_audio_is_part_of_the_cache_and_of_the_audio(read):
    usage = {"input": 70, "input_audio_tokens": 10, "input_cached_audio_tokens": 90, "output": 5}
    names = ("input_cached_tokens", "input_cached_text_tokens")
    loaded = read([generation(name, usage | {name: 30}) for name in names])
    columns = ("input_tokens", "cached_tokens", "input_audio_tokens", "cached_audio_tokens")
    assert (counts(loaded, columns), loaded.kinds) == ([(200, 120, 100, 90)] * 2, [])


def test_counts_that_langfuse_did_not_map_are_read_from_the_span(read):
    raw = {"input_tokens": 4, "cache_creation": {"ephemeral_1h_input_tokens": 600}}
    vercel = {
        "ai.operationId": "ai.streamText.doStream",
        "ai.usage.inputTokens": 4,
        "ai.usage.outputTokens": 100,
        "ai.response.providerMetadata": json.dumps({"anthropic": {"usage": raw}}),
    }
    spans = [
        vercel,
        vercel | {"ai.operationId": "ai.streamText"},  # whose metadata is its last step's alone
        {"gen_ai.usage.input_tokens": 4, "gen_ai.usage.output_tokens": 1},
    ]
    usage = {"input": 4, "output": 100}
    loaded = read(
        [generation(f"g{n}", usage, metadata={"attributes": a}) for n, a in enumerate(spans)]
    )
    found = counts(loaded, ("input_tokens", "cache_write_long_tokens", "output_tokens"))
    assert (found, loaded.kinds) == ([(604, 600, 100), (4, 0, 100), (4, 0, 100)], [])


def test_a_spans_unread_count_and_half_a_usage_are_warnings(read):
    sent = {"input_tokens": 1000, "output_tokens": 100, "glacier_tokens": 5}
    attributes = {f"gen_ai.usage.{name}": tokens for name, tokens in sent.items()}
    loaded = read(
        [generation("a", metadata={"attributes": attributes})],
        [generation("b", {"input": 9})],
        [generation("c", {"output": 9})],
        [generation("d", {"input": 9}, model="text-embedding-3-small")],
        [generation("e", {"input": 9, "output": 0})],
    )
    warned = [row["source_file"] for row in loaded.files if row["issue_kind"] == "assumed_usage"]
    assert warned == [f"langfuse/{n}.jsonl" for n in range(3)]


def test_the_request_and_litellms_metadata_give_the_terms(read):
    window = {"background_options": {"completion_window": "8h"}}
    priced = FROM_LITELLM | {"model_map_information": {"model_map_key": "azure/eu/gpt-4.1"}}
    rows = [
        generation("a", modelParameters=window),
        generation("b", modelParameters={"speed": "fast", "inference_geo": "us"}),
        generation("c", model="azure/chat-prod", metadata=priced),
        generation("time-10-00-00-1_chatcmpl-1_cache_hit1787.1"),
    ]
    assert read(rows).columns("model", "service_tier", "region", "response_cache") == [
        ("gpt-4.1", "background_8h", None, None),
        ("gpt-4.1", "fast", "us", None),
        ("azure/gpt-4.1", None, "eu", None),
        ("gpt-4.1", None, None, "gateway_hit"),
    ]
