"""Made-up calls, logged in every way that repeats them or only seems to, count once each."""

import json
import random
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from ledger import Ledger

START = datetime(2026, 8, 3, 23, 58)
PLACEHOLDERS = ["-", "0", "unknown", " Undefined", "\\N"]


def call(team, seconds, tokens, **fields):
    ts = (START + timedelta(seconds=seconds)).isoformat() + "Z"
    counts = {"input_tokens": tokens, "output_tokens": 0}
    return {"ts": ts, "model": "flat", "team": team, **counts, **fields}


def as_response(row):
    around = {name: row.get(name) for name in ("ts", "team", "feature")}
    usage = {"prompt_tokens": row["input_tokens"], "completion_tokens": 0}
    return around | {"response": {"id": row.get("request_id"), "model": "flat", "usage": usage}}


def as_generation(row, number):
    return {
        "id": f"observation-{number}",
        "traceId": f"trace-{number}",
        "type": "GENERATION",
        "startTime": row["ts"],
        "model": "flat",
        "usageDetails": {"input": row["input_tokens"], "output": 0},
        "metadata": {"team": row["team"], "feature": "traced"},
    }


def busy_logs(draw):
    """600 calls of three sizes in four minutes. Two more logs have some of them, a little off."""
    logs = {"calls/busy.jsonl": [], "responses/busy.jsonl": [], "langfuse/busy.jsonl": []}
    for number in range(600):
        seconds, tokens = draw.uniform(0, 240), draw.choice([1001, 1002, 1003])
        logs["calls/busy.jsonl"].append(call("busy", seconds, tokens, request_id=f"id-{number}"))
        copy = call("busy", seconds + draw.uniform(-1.9, 1.9), tokens)
        if number % 3:
            logs["langfuse/busy.jsonl"].append(as_generation(copy, number))
        if number % 5 == 0:
            logs["responses/busy.jsonl"].append(as_response(copy | {"request_id": f"id-{number}"}))
    return logs


def host(name, own_seconds):
    own = [call("hosts", seconds, 2000 + seconds) for seconds in own_seconds]
    return {f"calls/host-{name}.jsonl": [*own, call("hosts", 60, 2000)]}


EXPORT = [call("exports", seconds, 3000 + seconds % 7) for seconds in range(100)]
LOGS = {
    **busy_logs(random.Random(1)),
    **host("a", [10, 50, 70, 110]),
    **host("b", [20, 55, 75, 120]),
    **host("c", [30, 58, 78, 130]),
    "calls/export-1.jsonl": EXPORT[:60],
    "calls/export-2.jsonl": EXPORT[55:],
    "calls/fine-a.jsonl": [call("fine", seconds, 4000) for seconds in (1, 2, 3.25, 4, 5)],
    "calls/fine-b.jsonl": [call("fine", seconds, 4000) for seconds in (1.5, 2.5, 3.25, 4.5, 5.5)],
    "calls/placeholders.jsonl": [
        call("placeholders", seconds, 5000, request_id=word)
        for word in PLACEHOLDERS
        for seconds in (0, 9)
    ],
    "calls/ids.jsonl": [call("two ids", 0, 6000, request_id="one")],
    "responses/ids.jsonl": [as_response(call("two ids", 0, 6000, request_id="another"))],
    "calls/no-usage.jsonl": [
        call("logged", 0, None, output_tokens=None, logged_cost=36, model="speech"),
        call("logged", 0, 0, logged_cost=9, response_cache="gateway_hit"),
        call("measured", 0, None, output_tokens=None, logged_cost=8, request_id="same"),
    ],
    "responses/usage.jsonl": [as_response(call("measured", 30, 7000, request_id="same"))],
}


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    ledger = Ledger(tmp_path_factory.mktemp("repeated"))
    ledger.seed(
        "llm_price_overrides",
        "provider,model,currency,input_per_mtok,output_per_mtok\nacme,flat,USD,1000,1000",
    )
    for name, rows in LOGS.items():
        ledger.write(name, "\n".join(map(json.dumps, rows)))
    tests = ["--exclude-resource-types", "test", "unit_test"]
    ledger.dbt("build", "--select", "+fct_llm__calls", "+rpt_llm__data_issues", *tests)
    return ledger


@pytest.mark.parametrize(
    ("team", "calls"),
    [
        ("busy", 600),
        ("hosts", 15),
        ("exports", 100),
        ("fine", 9),
        ("placeholders", 10),
        ("two ids", 2),
    ],
)
def test_each_call_counts_once(ledger, team, calls):
    assert ledger.query(f"select count(*) from fct_llm__calls where team = '{team}'") == [(calls,)]


def test_a_paired_call_keeps_the_providers_id_and_gains_the_tracers_tags(ledger):
    assert ledger.query("""
        select count(feature), count(*) filter (request_id like 'id-%')
        from fct_llm__calls where team = 'busy'
    """) == [(400, 600)]


def test_a_logged_cost_is_booked_only_where_no_log_has_the_usage(ledger):
    assert ledger.query("""
        select team, cost, cost_basis from fct_llm__calls
        where team in ('logged', 'measured') order by all
    """) == [("logged", 0, "priced"), ("logged", 36, "logged"), ("measured", Decimal(7), "priced")]
    assert ledger.query("""
        select kind, source_file, row_count from rpt_llm__data_issues where kind like 'logge%'
        order by all
    """) == [("logged_cost_used", "calls/no-usage.jsonl", 1), ("logger_disagrees", "responses", 1)]
