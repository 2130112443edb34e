import json
from decimal import Decimal

import pytest

from llm_ledger.ingest.reader import Unreadable

COSTS = """\
usage_date_utc,model,context_window,token_type,cost_usd,list_price_usd,cost_type
2026-08-03,Claude Sonnet 5,≤ 200k,output,1204.50,1300.00,token
2026-08-03,Claude Sonnet 5,≤ 200k,output,0.25,,token
2026-08-03,Claude Sonnet 5,≤ 200k,output,0.25,,token
2026-08-13,--,--,--,0.07,,web_search
2026-08-13,Claude Sonnet 5,--,--,0.50,,code_execution
"""
BY_DAY = {("2026-08-03", "Claude Sonnet 5"): 1205, ("2026-08-13", None): Decimal("0.57")}


def reply(*results):
    buckets = [
        {
            "starting_at": f"2026-08-0{day}T00:00:00Z",
            "ending_at": f"2026-08-0{day + 1}T00:00:00Z",
            "results": of_day,
        }
        for day, of_day in enumerate(results, 1)
    ]
    return json.dumps({"data": buckets, "has_more": False}, indent=2)


def test_equal_rows_add_up_and_fees_have_no_model(read):
    bill = read("anthropic_bills", {"cost.csv": COSTS})
    assert bill.sums("amount", "period_start", "model") == BY_DAY
    assert bill.sums("amount", "provider", "currency", "timezone") == {
        ("anthropic", "USD", "UTC"): Decimal("1205.57")
    }


def test_a_spreadsheet_s_spelling_is_settled_by_the_column(read):
    saved = """\ufeffCosts in August\r\n\r\nUsage Date UTC;Model;Cost USD;Cost Type\r
03/08/2026;Claude\u00a0Sonnet 5;1.205;token\r
13/08/2026;--;$0,57;web_search\r
"""
    bill = read("anthropic_bills", {"cost.csv": saved})
    assert bill.sums("amount", "period_start", "model") == BY_DAY


def test_values_that_are_unreadable_or_in_doubt_are_rejected_by_row(read):
    rows = 'usage_date_utc,cost_usd\n03/08/2026,1\n2026-08-03,"1,200"\n2026-08-03,\n2026-08-03,2\n'
    bill = read("anthropic_bills", {"cost.csv": rows})
    assert [(row, problem.split(":")[:2]) for row, problem in bill.problems] == [
        (2, ["usage_date_utc", " '03/08/2026' reads two ways, day or month first"]),
        (3, ["cost_usd", " '1,200' reads two ways"]),
        (4, ["cost_usd is blank"]),
    ]
    assert bill.sums("amount", "period_start") == {"2026-08-03": 2}


def test_the_api_counts_in_cents_and_states_its_empty_days(read):
    tokens = {"amount": "123.789", "currency": "USD", "cost_type": "tokens", "model": "m"}
    bill = read("anthropic_bills", {"cost.json": reply([], [tokens])})
    assert bill.sums("amount", "period_start", "model") == {
        ("2026-08-01", None): 0,
        ("2026-08-02", "m"): Decimal("1.23789"),
    }


def test_input_tokens_include_cache_reads_and_writes(read):
    console = (
        "usage_date_utc,model_version,usage_input_tokens_no_cache,usage_input_tokens_cache_write_5m,"
        "usage_input_tokens_cache_write_1h,usage_input_tokens_cache_read,usage_output_tokens\n"
        "2026-08-02,m,1,20,300,4000,7\n"
    )
    usage = {
        "model": "m",
        "uncached_input_tokens": 1,
        "cache_creation": {"ephemeral_5m_input_tokens": 20, "ephemeral_1h_input_tokens": 300},
        "cache_read_input_tokens": 4000,
        "output_tokens": 7,
        "server_tool_use": {"web_search_requests": 2},
    }
    bill = read("anthropic_bills", {"a.csv": console, "b.json": reply([], [usage])})
    assert bill.sums("input_tokens", "source_file", "model") == {
        ("a.csv", "m"): 4321,
        ("b.json", "m"): 4321,
    }
    assert bill.sums("output_tokens", "source_file") == {"a.csv": 7, "b.json": 7}
    assert bill.sums("amount", "source_file") == {}


@pytest.mark.parametrize(
    ("content", "missing"),
    [
        ("usage_date_utc,model,cost\n2026-08-03,m,1\n", "lacks cost_usd"),
        (reply([{"currency": "USD"}]), "cost_report reply, it lacks amount"),
        ('{"type": "error", "error": {"message": "no"}}', "lacks usage_date_utc, cost_usd"),
    ],
)
def test_another_file_is_refused_with_what_it_lacks(read, content, missing):
    with pytest.raises(Unreadable, match=missing):
        read("anthropic_bills", {"cost.txt": content})
