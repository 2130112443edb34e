import json
from decimal import Decimal

import pytest

FIRST, SECOND = "1787097600,1787184000", "1787184000,1787270400"  # 19 and 20 August 2026
COST_HEADER = "start_time,end_time,amount_value,amount_currency,line_item\n"


def test_amounts_are_exact_and_a_day_without_spend_is_covered(read):
    rows = f"""{FIRST},,,
{SECOND},0E-6176,usd,"gpt-4o, cached input"
{SECOND},1.234,usd,"gpt-4o, input"
{SECOND},0.000000000001000000000000000004,usd,"gpt-4o, output"
"""
    bill = read("openai_bills", {"cost.csv": COST_HEADER + rows})
    assert bill.sums("amount", "period_start", "model", "currency") == {
        ("2026-08-19", None, "USD"): 0,
        ("2026-08-20", "gpt-4o", "USD"): Decimal("1.234000000001"),
    }


def test_the_model_is_read_from_the_line_item(read):
    models = {
        "gpt-5-mini-2025-08-07, input": "gpt-5-mini-2025-08-07",
        "priority | gpt-5.4, cached input, long context": "gpt-5.4",
        "evals | gpt-4o, output_tokens": "gpt-4o",
        "gpt-5.6-terra, cache writes": "gpt-5.6-terra",
        "gpt-image-1 image, output": "gpt-image-1",
        "text-embedding-3-small": "text-embedding-3-small",
        "batch api | text-embedding-3-large": "text-embedding-3-large",
        "web search tool calls | gpt-4o": None,
        "file search tool calls": None,
        "assistants api | code interpreter": None,
        "": None,
    }
    files = {
        f"{number}/cost.csv": f'{COST_HEADER}{SECOND},1,usd,"{item}"\n'
        for number, item in enumerate(models)
    }
    found = {line["source_file"]: line["model"] for line in read("openai_bills", files).lines}
    assert [found[name] for name in files] == list(models.values())


def test_the_api_s_own_model_wins_and_an_amount_may_be_text(read):
    results = [
        {"amount": {"value": 0.1, "currency": "usd"}, "line_item": "a, input", "model": "ft:a"},
        {"amount": {"value": "0.2", "currency": "usd"}, "list_amount": {"value": 9}},
    ]
    bucket = {"start_time": 1787184000, "end_time": 1787270400, "results": results}
    bill = read("openai_bills", {"costs.json": json.dumps({"data": [bucket]})})
    assert bill.sums("amount", "model") == {"ft:a": Decimal("0.1"), None: Decimal("0.2")}


def test_completions_and_embeddings_are_one_statement_of_a_day_s_tokens(read):
    bill = read(
        "openai_bills",
        {
            "completions.csv": "start_time,end_time,model,input_tokens,input_cached_tokens,"
            f"output_tokens\n{FIRST},,,,\n{SECOND},chat,13.0,10.0,2.0\n",
            "embeddings.csv": f"start_time,end_time,model,input_tokens\n{FIRST},e,5\n{SECOND},,\n",
            "cost.csv": f"{COST_HEADER}{SECOND},1,usd,\n",
        },
    )
    assert bill.sums("input_tokens", "source_file", "period_start", "model") == {
        (name, *line): tokens
        for name in ("completions.csv", "embeddings.csv")
        for line, tokens in {("2026-08-19", "e"): 5, ("2026-08-20", "chat"): 13}.items()
    }
    assert bill.sums("amount", "source_file") == {"cost.csv": 1}


def test_the_activity_export_of_2024_gives_tokens_and_says_what_it_skips(read):
    chat = {"n_context_tokens_total": 15, "n_generated_tokens_total": 8, "model": "gpt-4"}
    speech = {"num_seconds": 7, "model": "whisper-1"}
    rows = [row | {"timestamp": 1706745600, "num_requests": 1} for row in (chat, speech)]
    bill = read("openai_bills", {"activity.json": json.dumps({"data": rows})})
    assert bill.sums("input_tokens", "period_start", "model") == {("2024-02-01", "gpt-4"): 15}
    assert [kind for _, kind, _ in bill.notices] == ["skipped_row"]


@pytest.mark.parametrize("unit", ["usage_bytes", "num_sessions", "num_requests", "seconds"])
def test_a_report_in_other_units_bills_no_day(read, unit):
    buckets = [
        {"start_time": 1787184000, "end_time": 1787270400, "results": [{unit: 1024}]},
        {"start_time": 1787270400, "end_time": 1787356800, "results": []},
    ]
    bill = read("openai_bills", {"a.json": json.dumps({"data": buckets, "has_more": False})})
    assert bill.lines == bill.problems == []
    assert [kind for _, kind, _ in bill.notices] == ["skipped_row"]
