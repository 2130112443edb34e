"""`openrouter/`, on made-up rows."""

from datetime import datetime
from decimal import Decimal

import pytest

ROW = {
    "generation_id": "gen-1",
    "created_at": "2026-08-20 10:00:00.000",
    "model_permaslug": "qwen/qwen3-8b",
    "cost_total": "0.25",
    "tokens_prompt": "250",
    "tokens_completion": "1000",
}


@pytest.fixture
def read(load_logs):
    def read(**cells):
        row = {name: cell for name, cell in (ROW | cells).items() if cell is not None}
        return load_logs({"openrouter/a.csv": f"{','.join(row)}\n{','.join(row.values())}\n"})

    return read


def test_a_row_is_a_call_that_openrouter_charged_for(read):
    loaded = read(app_name="chat", user="u1", api_key_name="prod")
    assert loaded.columns("provider", "charged_cost", "logged_at", "clock") == [
        ("openrouter", Decimal("0.25"), datetime(2026, 8, 20, 10), "utc")
    ]
    assert loaded.columns("feature", "user_id", "api_key") == [("chat", "u1", "prod")]


@pytest.mark.parametrize(("reasoning", "kinds"), [("1040", []), ("9000", ["assumed_usage"])])
def test_the_billed_output_holds_the_reasoning(read, reasoning, kinds):
    loaded = read(tokens_reasoning=reasoning)
    assert loaded.columns("output_tokens", "reasoning_tokens") == [(1000, 1000)]
    assert loaded.kinds == kinds


def test_a_call_on_your_own_key_adds_the_providers_charge(read):
    loaded = read(byok_usage_inference="5")
    assert (loaded.calls[0]["charged_cost"], loaded.kinds) == (Decimal("5.25"), ["assumed_usage"])


@pytest.mark.parametrize(
    ("cells", "cost"),
    [({"variant": "free"}, 0), ({"finish_reason_normalized": "error"}, 0), ({}, None)],
)
def test_a_blank_cost_is_0_only_for_a_free_or_failed_call(read, cells, cost):
    assert read(cost_total="", **cells).columns("charged_cost") == [(cost,)]


def test_a_grouped_summary_is_refused(read):
    [(kind, detail)] = read(created_at=None).findings
    assert kind == "unread_file"
    assert "created_at" in detail
