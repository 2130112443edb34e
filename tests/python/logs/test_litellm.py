"""`litellm/`. The rows are made up, and `test_recordings.py` has those that LiteLLM wrote."""

import base64
import csv
import io
import json
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

UUID = "0b1c2d3e-4f50-4a6b-8c7d-9e0f1a2b3c4d"
TOKENS = ("input_tokens", "output_tokens")


def row(request_id="chatcmpl-a", tokens=(1000, 100), *, day=20, metadata=None, **fields):
    return {
        "request_id": request_id,
        "call_type": "acompletion",
        "startTime": f"2026-08-{day}T10:00:00.000Z",
        "model": "gpt-4.1",
        "custom_llm_provider": "openai",
        "prompt_tokens": tokens[0],
        "completion_tokens": tokens[1],
        "spend": 0.5,
        "cache_hit": "False",
        "status": "success",
        "metadata": metadata or {},
    } | fields


def wrapped(response_id, deployment="d1"):
    route = f"litellm:custom_llm_provider:openai;model_id:{deployment};response_id:{response_id}"
    return "resp_" + base64.b64encode(route.encode()).decode()


def as_payload(spend_row):
    """A standard logging payload has other names, and some of the metadata at its top."""
    payload, metadata = dict(spend_row), dict(spend_row["metadata"])
    payload["id"], payload["response_cost"] = payload.pop("request_id"), payload.pop("spend")
    payload["cache_hit"] = payload["cache_hit"] == "True"
    for name in ("cost_breakdown", "model_map_information", "error_information"):
        payload[name] = metadata.pop(name, None)
    hidden = {name: metadata.pop(name) for name in list(metadata) if name.startswith("batch_")}
    return payload | {"hidden_params": hidden, "metadata": metadata}


def as_cells(rows):
    names = list(dict.fromkeys(name for record in rows for name in record))
    cells = ([record.get(name) for name in names] for record in rows)
    return [
        {
            n: json.dumps(v) if isinstance(v, dict | list) else v
            for n, v in zip(names, line, strict=True)
        }
        for line in cells
    ]


def as_csv(rows):
    cells, file = as_cells(rows), io.StringIO()
    writer = csv.DictWriter(file, cells[0])
    writer.writeheader()
    writer.writerows(cells)
    return file.getvalue()


def as_parquet(rows):
    file = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(as_cells(rows)), file)
    return file.getvalue()


FORMATS = {
    "spend.jsonl": list,
    "reply.json": lambda rows: json.dumps({"data": rows}),
    "spend.csv": as_csv,
    "spend.parquet": as_parquet,
    "payloads.jsonl": lambda rows: list(map(as_payload, rows)),
    "payloads.csv": lambda rows: as_csv(list(map(as_payload, rows))),
}


@pytest.fixture
def read(load_logs):
    """Each argument is a file's rows."""
    return lambda *files: load_logs({f"litellm/{n}.jsonl": rows for n, rows in enumerate(files)})


def by_id(loaded, *names):
    return {found[0]: found[1:] for found in loaded.columns("request_id", *names)}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_calls(load_logs, name):
    refusal = {"error_information": {"error_code": "429", "error_class": "RateLimitError"}}
    deployment = {"model_map_information": {"model_map_key": "azure/eu/gpt-4.1"}}
    job = {"call_type": "aretrieve_batch", "metadata": {"batch_successful_requests": 7}}
    rows = [
        row("a", model="azure/prod", custom_llm_provider="azure", metadata=deployment),
        row("b", (1000, 0), spend=0.0, status="failure", metadata=refusal),
        row("c", metadata={"cost_breakdown": {"tool_usage_cost": 0.125}}),
        row("d", (9000, 900), **job),
        row("e", (9000, 900), day=25, **job),
    ]
    loaded = load_logs({f"litellm/{name}": FORMATS[name](rows)})
    assert by_id(loaded, "model", "region", "calls", "input_tokens", "logged_cost") == {
        "a": ("azure/gpt-4.1", "eu", None, 1000, 0.5),
        "b": ("gpt-4.1", None, None, 0, None),
        "c": ("gpt-4.1", None, None, 1000, 0.375),
        "c#tools": ("gpt-4.1", None, 0, None, 0.125),
        "d": ("gpt-4.1", None, 7, 9000, 0.5),
    }
    assert loaded.kinds == ["assumed_usage"]


def test_the_prompt_holds_the_cache(read):
    lives = {"ephemeral_5m_input_tokens": 200, "ephemeral_1h_input_tokens": 100}
    details = {"cached_tokens": 600, "cache_creation_token_details": lives}
    usage = {"cache_creation_input_tokens": 300, "cache_read_input_tokens": 600}
    usage |= {"prompt_tokens_details": details}
    loaded = read(
        [
            row("now", metadata={"usage_object": usage}),
            row("older", (700, 100), total_tokens=800, metadata={"additional_usage_values": usage}),
        ]
    )
    counts = ("input_tokens", "cached_tokens", "cache_write_tokens", "cache_write_long_tokens")
    assert loaded.columns(*counts) == [(1000, 600, 300, 100)] * 2
    assert loaded.findings == []


def test_a_compaction_is_a_call_of_its_own(read):
    steps = [
        {"type": "compaction", "input_tokens": 900, "output_tokens": 70},
        {"type": "message", "input_tokens": 100, "output_tokens": 30},
    ]
    loaded = read([row("a", metadata={"usage_object": {"iterations": steps}})])
    assert by_id(loaded, *TOKENS) == {"a": (100, 30), "a#1": (900, 70)}


@pytest.mark.parametrize(
    "fields",
    [
        {"metadata": {"usage_object": {"prompt_tokens_details": {"glacier_tokens": 5}}}},
        {"total_tokens": 5000},
        {"metadata": {"used_client_oauth_token": True}},
    ],
)
def test_usage_that_is_not_settled_is_a_warning(read, fields):
    assert read([row(**fields)]).kinds == ["assumed_usage"]


def test_tags(read):
    metadata = {
        "user_api_key_team_alias": "search",
        "user_api_key_alias": "web",
        "spend_logs_metadata": {"feature": "answers", "team": "other"},
        "requester_metadata": {"feature": "second", "biz_line": "consumer"},
    }
    columns = {"team_id": "t1", "api_key": "hash", "session_id": "s1", "trace_id": "o1"}
    loaded = read(
        [
            row(metadata=metadata, end_user="u1", user="owner", **columns),
            row(request_tags='["feature:chat"]', user="owner", **columns),
            row(metadata={"user_api_key_project_alias": "docs"}, user="default_user_id"),
        ]
    )
    tags = ("team", "feature", "biz_line", "user_id", "session_id", "operation_id", "api_key")
    assert loaded.columns(*tags) == [
        ("search", "answers", "consumer", "u1", "s1", "o1", "web"),
        ("t1", "chat", None, "owner", "s1", "o1", "hash"),
        (None, "docs", None, None, None, None, None),
    ]


def test_cache_hits(read):
    rows = [row("a", cache_hit="True"), row("a_cache_hit17.5"), row("b", cache_hit="None")]
    assert read(rows).columns("response_cache") == [("gateway_hit",), ("gateway_hit",), (None,)]


def test_a_row_with_no_tokens_is_a_call_if_it_ran_a_model_or_cost_money(read):
    loaded = read(
        [
            row("file", (0, 0), call_type="acreate_file", spend=0),
            row("tool", (0, 0), call_type="call_mcp_tool", spend=2),
            row("speech", (0, 0), call_type="atranscription", spend=36),
            row("unseen", (0, 0), spend=0),
        ]
    )
    assert by_id(loaded, "input_tokens", "logged_cost") == {
        "tool": (None, 2),
        "speech": (None, 36),
        "unseen": (None, 0),
    }


def test_bad_input_is_named(load_logs, read):
    assert "prompt_tokens" in read([row(tokens=("many", 1)), row()]).calls[0]["problem"]
    ((_, detail),) = load_logs({"litellm/a.csv": "request_id,model,spend\na,b,1\n"}).findings
    assert "`prompt_tokens`" in detail


@pytest.mark.parametrize(
    ("model", "provider", "price_key", "expected"),
    [
        ("azure/prod", "azure", "azure/gpt-4.1", ("azure/gpt-4.1", None)),
        ("gpt-4o", "azure", "gpt-4o-mini", ("gpt-4o-mini", None)),
        ("azure/a", "azure", "azure/global-standard/gpt-4o", ("azure/gpt-4o", "global")),
        ("azure/a", "azure", "azure/low/1024-x-1024/gpt-image-1", ("azure/gpt-image-1", None)),
        ("azure/us/gpt-4.1", "azure", "", ("azure/gpt-4.1", "us")),
        ("azure/prod", "azure", UUID, ("azure/prod", None)),
        ("arn:aws:bedrock:x:1:application-inference-profile/a", "bedrock", "us.m", ("us.m", None)),
        ("global.m", "bedrock", "m", ("global.m", None)),
        ("m", "bedrock", "bedrock/us-gov-west-1/m", ("m", "us-gov-west-1")),
        ("llama", "hosted_vllm", "gpt-4o", ("llama", None)),
    ],
)
def test_the_price_key_names_a_deployments_model(read, model, provider, price_key, expected):
    metadata = {"model_map_information": {"model_map_key": price_key}}
    loaded = read([row(model=model, custom_llm_provider=provider, metadata=metadata)])
    assert loaded.columns("model", "region") == [expected]


def test_tier_and_region(read):
    basis = {"service_tier": "flex", "data_residency": "us"}
    loaded = read(
        [
            row(metadata={"cost_breakdown": basis}),
            row(api_base="https://eu.api.openai.com/v1"),
            row(metadata={"usage_object": {"speed": "fast", "inference_geo": "not_available"}}),
        ]
    )
    assert loaded.columns("service_tier", "region") == [
        ("flex", "us"),
        (None, "eu"),
        ("fast", None),
    ]


def test_whose_id_it_is(read):
    loaded = read(
        [
            row("chatcmpl-Abc"),
            row(wrapped("resp_1"), call_type="aresponses"),
            row("msg_1", custom_llm_provider="anthropic"),
            row(UUID, hidden_params={"provider_response_id": "msg_2"}),
            row(f"chatcmpl-{UUID}"),
            row("chatcmpl-1", custom_llm_provider="bedrock"),
            row("mine", litellm_call_id="mine"),
        ]
    )
    assert by_id(loaded, "is_logger_id") == {
        **dict.fromkeys(("chatcmpl-Abc", "resp_1", "msg_1", "msg_2"), (False,)),
        **dict.fromkeys((f"chatcmpl-{UUID}", "chatcmpl-1", "mine"), (True,)),
    }


@pytest.mark.parametrize(
    ("code", "error", "tokens", "spend", "billed", "kinds"),
    [
        ("429", "RateLimitError", (1000, 0), 0, (0, 0), []),
        (400, "", (1000, 0), 0, (0, 0), []),
        ("529", "InternalServerError", (1000, 0), 0, (0, 0), []),
        ("", "BudgetExceededError", (1000, 0), 0, (0, 0), []),
        ("500", "APIError", (1000, 40), 0, (1000, 40), []),
        ("500", "APIError", (1000, 0), 0.1, (1000, 0), ["assumed_usage"]),
        ("503", "MidStreamFallbackError", (1000, 0), 0, (1000, 0), ["assumed_usage"]),
        ("408", "Timeout", (1000, 0), 0, (1000, 0), ["assumed_usage"]),
        ("", "", (1000, 0), 0, (1000, 0), ["assumed_usage"]),
    ],
)
def test_only_a_request_that_was_served_is_billed(read, code, error, tokens, spend, billed, kinds):
    metadata = {"error_information": {"error_code": code, "error_class": error}}
    loaded = read([row(tokens=tokens, spend=spend, status="failure", metadata=metadata)])
    assert (loaded.columns(*TOKENS, "status"), loaded.kinds) == ([(*billed, "error")], kinds)


def job(request_id, tokens=(9000, 900), **fields):
    return row(request_id, tokens, **{"call_type": "aretrieve_batch"} | fields)


def test_a_batch_row_is_a_sum(read):
    loaded = read(
        [
            job("batch_a", model="", metadata={"batch_models": ["gpt-5", "gpt-5"]}),
            job("batch_b", metadata={"batch_successful_requests": 30}),
            job("batch_c", metadata={"batch_models": ["gpt-5", "gpt-4.1"]}),
            row("session", call_type="_arealtime"),
        ]
    )
    assert loaded.columns("model", "service_tier", "calls", "is_sum") == [
        ("gpt-5", "batch", None, True),
        ("gpt-4.1", "batch", 30, False),
        ("gpt-4.1", "batch", None, True),
        ("gpt-4.1", None, None, True),
    ]
    assert loaded.kinds == ["assumed_usage"]


def test_a_job_counts_once_across_files_and_days(read):
    loaded = read(
        [job("batch_a_batch_cost"), job("batch_b_batch_cost")],
        [job("batch_a", day=28, call_type="retrieve_batch"), job(UUID, day=29)],
    )
    assert list(by_id(loaded)) == ["batch_a_batch_cost", "batch_b_batch_cost"]
    assert sorted(loaded.kinds) == ["assumed_usage", "duplicate"]


def test_polls_with_no_job_id_are_told_apart_by_what_they_sum(read):
    loaded = read(
        [job("late", day=22), job("other_size", (9000, 901)), job("other_model", model="gpt-5")],
        [job("first", day=21), job("other_team", team_id="ads")],
        [job("cost_only", (0, 0)), job("cost_again", (0, 0), day=21)],
    )
    assert set(by_id(loaded)) == {"first", "other_size", "other_model", "other_team", "cost_only"}


def made(request_id, tokens=(2000, 3000), **fields):
    return row(request_id, tokens, call_type="aresponses", **fields)


def retrieved(request_id, tokens=(2000, 3000), **fields):
    return row(request_id, tokens, **{"call_type": "aget_responses", "day": 25} | fields)


def test_a_retrieval_of_a_paid_response_is_free(read):
    fee = {"cost_breakdown": {"tool_usage_cost": 0.125}}
    loaded = read(
        [made(wrapped("resp_1"), metadata=fee), made("resp_Twin", team_id="ads")],
        [
            retrieved(wrapped("resp_1", "d2"), metadata=fee),
            retrieved("resp_New", model="gpt-4.1-2025-04-14", metadata=fee),
            retrieved("resp_Newer", call_type="get_responses"),
        ],
    )
    assert set(by_id(loaded)) == {"resp_1", "resp_1#tools", "resp_Twin"}


def test_a_background_response_is_paid_once_by_whoever_started_it(read):
    starts = [made(wrapped(f"resp_{n}"), (0, 0), spend=0, team_id=f"team{n}") for n in (1, 2)]
    reads = [
        retrieved(wrapped("resp_1"), (0, 0), spend=0),
        retrieved(wrapped("resp_1")),
        retrieved(wrapped("resp_1"), day=28),
        retrieved(wrapped("resp_2") + "_background_cost"),
        retrieved("resp_X", (5, 6)),
        retrieved("resp_Y", (5, 6), day=26),
    ]
    assert read(starts, reads).columns("request_id", "team", *TOKENS) == [
        ("resp_1", "team1", 2000, 3000),
        ("resp_2", "team2", 2000, 3000),
        ("resp_X", None, 5, 6),
    ]


SEARCHES = {"usage_object": {"server_tool_use": {"web_search_requests": 2}}}
RATE = {"model_map_value": {"search_context_cost_per_query": {"search_context_size_low": 0.01}}}


@pytest.mark.parametrize(
    ("breakdown", "metadata", "fields", "costs"),
    [
        ({"tool_usage_cost": 0.04}, {}, {}, {"a": "0.46", "a#tools": "0.04"}),
        ({"tool_usage_cost": 0.02}, SEARCHES, {}, {"a": "0.5"}),
        ({"tool_usage_cost": 0.02}, SEARCHES | {"model_map_information": RATE}, {}, {"a": "0.5"}),
        (
            {"tool_usage_cost": 0.025},
            SEARCHES | {"model_map_information": RATE},
            {},
            {"a": "0.495", "a#other_tools": "0.005"},
        ),
        (
            {"guardrail_cost": 0.1, "additional_costs": {"router": 0.01, "other": 0.02}},
            {},
            {},
            {"a": "0.37", "a#guardrail": "0.1", "a#fees": "0.03"},
        ),
        ({"tool_usage_cost": 0.04}, {}, {"prompt_tokens": 0, "completion_tokens": 0}, {"a": "0.5"}),
        ({"tool_usage_cost": 0.04}, {}, {"cache_hit": "True", "spend": 0}, {"a": "0"}),
        (
            {"tool_usage_cost": 0.04},
            {"usage_object": {"cost": 0.5}},
            {"custom_llm_provider": "openrouter"},
            {"a": "0.5"},
        ),
        ({"margin_total_amount": 0.1, "customer_margin_amount": 0.05}, {}, {}, {"a": "0.35"}),
    ],
)
def test_a_fee_that_the_usage_does_not_count_is_a_row(read, breakdown, metadata, fields, costs):
    loaded = read([row("a", metadata=metadata | {"cost_breakdown": breakdown}, **fields)])
    assert by_id(loaded, "logged_cost", "calls") == {
        name: (Decimal(cost), 0 if "#" in name else None) for name, cost in costs.items()
    }


def test_a_tool_whose_fee_is_booked_is_no_warning(read):
    body = {"output": [{"type": "file_search_call", "status": "completed"}]}
    fee = {"cost_breakdown": {"tool_usage_cost": 0.0025}}
    assert read([made("a", response=body, metadata=fee)]).kinds == []
    assert len(read([made("a", response=body)]).kinds) == 1


def test_a_new_file_leaves_earlier_calls_stored_as_they_were(read):
    old, new = [row("a", day=10)], [job("batch_b", day=28)]
    before, after = (loaded.files[0]["calls_stored_as"] for loaded in (read(old), read(old, new)))
    assert before == after


def test_a_payloads_response_and_parameters_fill_what_its_metadata_lacks(read):
    usage = {"prompt_tokens_details": {"cached_tokens": 900}}
    window = {"background_options": {"completion_window": "8h"}}
    asked = {"model_parameters": {"service_tier": "priority"}}
    rows = [
        row("a", response={"usage": usage, "service_tier": "flex"}),
        row("b", hidden_params={"usage_object": usage}),
        row("c", response=json.dumps(window)),
        row("d", model_parameters=window),
        row("e", **asked),
        row("f", **asked, response={"service_tier": "default"}),
        row("g", **asked, cost_breakdown={"service_tier": "default"}),
        row("h", model_parameters={"speed": "fast"}, response={"usage": {"speed": "standard"}}),
    ]
    assert by_id(read(rows), "cached_tokens", "service_tier") == {
        "a": (900, "flex"),
        "b": (900, None),
        "c": (None, "background_8h"),
        "d": (None, "background_8h"),
        "e": (None, "priority"),
        "f": (None, "default"),
        "g": (None, None),
        "h": (None, None),
    }


def test_the_price_key_gives_a_bedrock_profile_only_if_the_model_has_none(read):
    priced = {"model_map_information": {"model_map_key": "global.anthropic.claude-sonnet-5-5"}}
    models = ("claude-sonnet-5-5", "eu.anthropic.claude-sonnet-5-5")
    loaded = read([row(m, model=m, custom_llm_provider="bedrock", metadata=priced) for m in models])
    assert loaded.columns("model") == [("global.anthropic.claude-sonnet-5-5",), (models[1],)]


def test_a_failure_with_no_code_is_judged_by_its_message(read):
    said = {"error_information": {"error_code": "", "error_message": "Error code: 429"}}
    failed = {"tokens": (1000, 0), "spend": 0, "status": "failure"}
    rows = [
        row("a", metadata=said, **failed),
        row("b", error_str="litellm.RateLimitError", **failed),
        row("c", error_str="Request timed out", **failed),
    ]
    assert by_id(read(rows), "input_tokens") == {"a": (0,), "b": (0,), "c": (1000,)}


@pytest.mark.parametrize(
    ("first", "second", "call_count"),
    [
        ("acreate_interaction", "aget", 1),
        ("responses", "alist_input_items", 1),
        ("acreate_interaction", "acreate_interaction", 2),
        ("batch_completion", "abatch_completion", 2),
    ],
)
def test_which_call_types_read_what_is_paid_for(read, first, second, call_count):
    loaded = read([row("a", call_type=first), row("b", call_type=second)])
    assert loaded.columns("service_tier") == [(None,)] * call_count
