"""Seeded random calls through a whole build, against the same rules in plain Decimal."""

import copy
import random
import shutil
from collections import Counter
from datetime import UTC, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from zoneinfo import ZoneInfo

import duckdb
import pytest
from ledger import Ledger

ZONE = ZoneInfo("Asia/Kolkata")
START = datetime(2026, 7, 25, tzinfo=UTC)
CHANGE = datetime(2026, 8, 3, 13, 37, 11, tzinfo=UTC)
THRESHOLD = 5000
DRIVERS = ["calls", "tokens", "cost", "even", "fixed"]
# USD per CNY until 1 August, and from then on the inverse of 6.75.
RATES = (Decimal("0.137"), Decimal("0.14814814814815"))


def random_prices(draw):
    return {
        (model, is_new, is_long): [Decimal(draw.randrange(10**9)) / 10**8 for _ in range(4)]
        for model in "ab"
        for is_new in (False, True)
        for is_long in (False, True)
    }


def random_call(draw, number):
    near_the_change = CHANGE + timedelta(seconds=draw.randint(-2, 2))
    at = START + timedelta(seconds=draw.randrange(20 * 86400)) if number % 9 else near_the_change
    calls = draw.choice([1, 1, 1, 7])
    tokens = calls * draw.choice([THRESHOLD - 1, THRESHOLD, draw.randrange(10**9)])
    cached = draw.randint(0, tokens)
    return {
        "request_id": f"call-{number}",
        "ts": at.isoformat(),
        "model": draw.choice("ab"),
        "team": draw.choice(["", "", "x", "y", "z"]),
        "biz_line": "",
        "feature": draw.choice(["chat", *DRIVERS]),
        "user_id": draw.choice(["", "ann", "bob"]),
        "calls": calls,
        "input_tokens": tokens,
        "cached_tokens": cached,
        "cache_write_tokens": draw.randint(0, tokens - cached),
        "output_tokens": draw.randrange(1, 9999),
    }


def expected_cost(call, prices):
    at = datetime.fromisoformat(call["ts"])
    is_long = call["input_tokens"] >= THRESHOLD * call["calls"]
    fx_rate = RATES[at.astimezone(ZONE).month == 8] if call["model"] == "b" else 1
    fresh = call["input_tokens"] - call["cached_tokens"] - call["cache_write_tokens"]
    counts = [fresh, call["cached_tokens"], call["cache_write_tokens"], call["output_tokens"]]
    with localcontext(prec=60):
        rates = [
            (price * fx_rate).quantize(Decimal("1e-12"), ROUND_HALF_UP)
            for price in prices[call["model"], at >= CHANGE, is_long]
        ]
        return sum(count * rate for count, rate in zip(counts, rates, strict=True)) / 10**6


def as_csv(calls):
    return "\n".join([",".join(calls[0]), *(",".join(map(str, call.values())) for call in calls)])


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    draw = random.Random(20260801)
    prices = random_prices(draw)
    calls = [random_call(draw, number) for number in range(3000)]
    for call in calls:
        if call["team"] == "x":
            call["biz_line"] = draw.choice(["x-1", "x-2"])
    ledger = Ledger(tmp_path_factory.mktemp("ties"), llm_timezone=ZONE.key)
    ledger.write("calls/all.csv", as_csv(calls))
    snapshots = [call | {"output_tokens": 0, "user_id": ""} for call in draw.sample(calls, 300)]
    ledger.write("calls/snapshots.csv", as_csv(snapshots))
    ledger.write("calls/again.csv", as_csv(calls[:500] + snapshots[:100]))
    costs = "date,feature,amount,currency\n2026-08-04,even,27,CNY\n2026-08-04,even,27,CNY"
    ledger.write("costs/gateway.csv", costs)
    ledger.write("costs/gateway (1).csv", costs)
    change = CHANGE.isoformat()
    ledger.seed(
        "llm_price_overrides",
        "provider,model,currency,valid_from,valid_to,min_prompt_tokens,input_per_mtok,"
        "cache_read_per_mtok,cache_write_per_mtok,output_per_mtok\n"
        + "\n".join(
            f"acme,{model},{'CNY' if model == 'b' else 'USD'},"
            f"{f'{change},' if is_new else f',{change}'},{THRESHOLD if is_long else ''},"
            + ",".join(map(str, rates))
            for (model, is_new, is_long), rates in prices.items()
        ),
    )
    ledger.seed(
        "llm_fx_overrides",
        """
        from_currency,to_currency,rate,valid_from,valid_to
        CNY,USD,0.137,,2026-08-01
        USD,CNY,6.75,2026-08-01,
        """,
    )
    ledger.seed(
        "llm_shared_cost_rules",
        """
        feature,driver,period,team,weight,valid_from,valid_to
        calls,calls,day,,,,
        tokens,tokens,,,,2026-07-29,
        cost,cost,,,,,2026-08-05
        cost,even,,,,2026-08-05,
        even,even,,,,,
        fixed,fixed,,x,1,,
        fixed,fixed,,outside,6,,2026-08-09
        """,
    )
    marts = ["+rpt_llm__breakdown", "+fct_llm__allocations", "+fct_llm__costs"]
    marts += ["fct_llm__calls", "fct_llm__charges"]
    ledger.dbt("build", "--select", *marts, "--exclude-resource-type", "unit_test")
    return ledger, calls, {call["request_id"]: expected_cost(call, prices) for call in calls}


def test_every_call_is_counted_once_at_its_exact_cost(built):
    ledger, _, costs = built
    assert sorted(ledger.query("select request_id, cost from fct_llm__calls")) == sorted(
        costs.items()
    )


def test_each_charge_is_its_quantity_times_its_price_and_they_add_up_to_the_calls(built):
    ledger, _, costs = built
    charges = ledger.query("select quantity, unit_price, cost from fct_llm__charges")
    assert all(quantity * unit_price == cost for quantity, unit_price, cost in charges)
    assert sum(cost for *_, cost in charges) == sum(costs.values())


def test_every_dimension_of_every_month_adds_up_to_the_calls_and_costs(built):
    ledger, calls, costs = built
    # Two lines of CNY 27, which a second copy of their file does not double.
    totals = Counter({8: Decimal(8)})
    for call in calls:
        month = datetime.fromisoformat(call["ts"]).astimezone(ZONE).month
        totals[month] += costs[call["request_id"]]
    summed = ledger.query("""
        select month(period_start), sum(cost), sum(direct_cost) from rpt_llm__breakdown
        where period = 'month' group by period_start, dimension
    """)
    assert sorted(summed) == sorted([(month, cost, cost) for month, cost in totals.items()] * 6)


def test_each_share_follows_its_usage_and_the_shares_add_up_to_what_was_shared(built):
    ledger, _, _ = built
    assert ledger.query("""
        select
            count(distinct driver),
            max(abs(cost - pool_cost::double * team_usage / total_usage)) < 1e-7,
            sum(cost) = (select sum(direct_cost) from fct_llm__costs where allocation = 'shared')
        from fct_llm__allocations
    """) == [(len(DRIVERS), True, True)]


def test_allocation_moves_no_call_and_makes_up_no_business_line(built):
    ledger, calls, _ = built
    assert ledger.query("select sum(calls) from fct_llm__costs") == [
        (sum(call["calls"] for call in calls),)
    ]
    lines = ledger.query("select distinct biz_line from fct_llm__costs where team = 'x' order by 1")
    assert lines == [("x-1",), ("x-2",)]


def test_a_build_of_one_mart_needs_no_other_and_names_a_repeated_key(built, tmp_path):
    ledger = copy.copy(built[0])
    ledger.database = shutil.copy(ledger.database, tmp_path)
    with duckdb.connect(ledger.database) as database:
        database.execute("drop view rpt_llm__breakdown")
        database.execute("insert into int_llm__costs from int_llm__costs where feature = 'chat'")
    printed = ledger.dbt("build", "--select", "fct_llm__costs", fails=True)
    assert "fct_llm__costs has 2 rows for cost_date 2026-" in printed
    assert ", feature chat, provider acme," in printed
    assert "ERROR=1 " in printed
