"""The bridge, budgets, opportunities and FOCUS, on one build of seeded calls."""

import json
import random
from datetime import date, datetime
from decimal import Decimal

import pytest
from ledger import Ledger

# Two Tuesdays, in neighbouring weeks and months. Prices change between them.
BEFORE, AFTER = "2026-10-27T12:00:00Z", "2026-11-03T12:00:00Z"
CAUSES = ["volume", "size", "mix", "cache", "price"]
TOKENS = ["input_tokens", "cached_tokens", "cache_write_tokens", "output_tokens"]
TAGS = ["ts", "feature", "team", "model", "service_tier", "region", "response_cache"]
PLACES = [
    {"model": "small"},
    {"model": "large"},
    {"model": "large", "service_tier": "batch"},
    {"model": "large", "region": "eu"},
]
REPRICED = [{"model": "rising"}, {"model": "yuan"}, {"model": "banded"}]

RATES = ["input", "output", "cache_read", "cache_write", "response_hit", "response_write"]
RATE_COLUMNS = ",".join(f"{rate}_per_mtok" for rate in RATES)
PRICES = f"""
    provider,model,service_tier,region,min_prompt_tokens,currency,valid_from,valid_to,{RATE_COLUMNS}
    acme,small,,,,USD,,,1,5,0.1,1.25,0.2,1
    acme,large,,,,USD,,,5,20,2.5,7,1,3
    acme,large,batch,,,USD,,,2.5,10,1.25,3.5,0.5,1.5
    acme,large,,eu,,USD,,,5.5,22,2.75,7.7,1.1,3.3
    acme,rising,,,,USD,,2026-11-01,2,10,0.2,2.5,1,1
    acme,rising,,,,USD,2026-11-01,,3,11,0.4,2.6,2,2
    acme,yuan,,,,CNY,,,7,21,1,8,1,1
    acme,banded,,,,USD,,,1,5,0.1,1.25,0.2,1
    acme,banded,,,100,USD,2026-11-01,,2,8,0.2,2.5,0.4,2
    acme,tiered,,,,USD,,,1,5,0.1,1.25,0.2,1
    acme,tiered,,,200001,USD,,,2,8,0.2,2.5,0.4,2
    anthropic,claude-haiku-4-5,,,,USD,,,0.8,4,0.08,1,,
"""


def draw(chance, place):
    """Calls of one kind. Tokens are for each call."""
    return place | {
        "calls": 2 * chance.randint(1, 500),
        "input_tokens": chance.randint(1000, 9000),
        "cached_tokens": chance.choice([0, chance.randint(1, 600)]),
        "cache_write_tokens": chance.choice([0, chance.randint(1, 300)]),
        "output_tokens": chance.randint(1, 2000),
    }


def changed(chance, cause, rows):
    first, *rest = rows
    half = first | {"calls": first["calls"] // 2}
    match cause:
        case "volume":
            return [row | {"calls": row["calls"] * 3 // 2} for row in rows]
        case "size":
            longer = chance.choice([TOKENS[:3], TOKENS[3:], TOKENS])
            return [first | {tokens: first[tokens] * 3 for tokens in longer}, *rest]
        case "mix":
            here = {key: first[key] for key in first if key in TAGS}
            there = chance.choice([place for place in PLACES if place != here])
            moved = half | {"service_tier": "", "region": ""} | there
            return [moved, chance.choice([half, moved]), *rest]
        case "cache":
            options = [{"response_cache": kind} for kind in ("hit", "write", "gateway_hit")]
            options += [{"cached_tokens": 650}, {"cache_write_tokens": 350}]
            return [half | chance.choice(options), half, *rest]
        case "price":
            return rows
    return [draw(chance, place) for place in chance.sample(PLACES + REPRICED, 3)]


def features():
    """Each feature's calls before and after. Its name starts with the cause of the change."""
    chance = random.Random(5)
    for number in range(180):
        cause = [*CAUSES, "all"][number % 6]
        places = chance.sample(PLACES, chance.randint(1, 3))
        places += [chance.choice(REPRICED)] if cause in ("price", "all") else []
        before = [draw(chance, place) for place in places]
        yield f"{cause} {number}", before, changed(chance, cause, before)

    plain = {"calls": 100, "input_tokens": 10_000, "output_tokens": 1000}
    small = plain | {"model": "small"}
    yield "size ratio", [small], [small | {"input_tokens": 9000, "output_tokens": 2000}]
    yield "price discount", [plain | {"model": "gpt-5.4"}], [plain | {"model": "gpt-5.4"}]
    seek = plain | {"model": "deepseek-v4-pro"}
    yield "mix band", [seek], [seek | {"ts": "2026-11-03T02:00:00Z"}]
    even = plain | {"model": "tiered", "input_tokens": 150_000}
    uneven = [even | {"input_tokens": 50_000}, even | {"input_tokens": 250_000}]
    yield "mix long context", [even, even], uneven
    yield "volume starts", [], [small]
    yield "volume stops", [small], []
    yield "negotiated", [], [plain | {"model": "claude-haiku-4-5"}]
    yield "pooled", [], [plain | {"model": "gpt-5.4", "team": ""}]


def call_log():
    lines = [",".join([*TAGS, "calls", *TOKENS])]
    for feature, *sides in features():
        for ts, rows in zip((BEFORE, AFTER), sides, strict=True):
            for row in rows:
                tags = {"ts": ts, "feature": feature, "team": "Support"} | row
                counts = [row["calls"], *(row["calls"] * row.get(kind, 0) for kind in TOKENS)]
                lines.append(",".join([*(tags.get(tag, "") for tag in TAGS), *map(str, counts)]))
    return "\n".join(lines)


def charged_log():
    """OpenRouter's own charges, at 1 per million tokens in, 0.1 cached and 5 out."""
    after = {
        "size charged": (1_000_000, 0, 600_000, 4),
        "cache charged": (1_000_000, 1_000_000, 200_000, 1.1),
        "price charged": (1_000_000, 0, 200_000, 3),
    }
    header = "created_at,app_name,tokens_prompt,tokens_cached,tokens_completion,cost_total"
    return f"{header},model_permaslug\n" + "\n".join(
        f"{ts},{feature},{','.join(map(str, row))},acme/routed"
        for feature in after
        for ts, row in ((BEFORE, (1_000_000, 0, 200_000, 2)), (AFTER, after[feature]))
    )


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    ledger = Ledger(
        tmp_path_factory.mktemp("insights"), llm_timezone="Asia/Shanghai", llm_batch_share=0.5
    )
    ledger.write("calls/log.csv", call_log())
    ledger.write("openrouter/activity.csv", charged_log())
    ledger.write(
        "costs/other.csv",
        """date,amount,currency,feature,team
        2026-11-02,30,USD,all 5,Support
        2026-11-02,-5,USD,refund,""",
    )
    ledger.seed("llm_price_overrides", PRICES)
    ledger.seed(
        "llm_fx_overrides",
        """from_currency,to_currency,rate,valid_from,valid_to
        USD,CNY,7,,2026-11-01
        USD,CNY,8,2026-11-01,""",
    )
    ledger.seed("llm_provider_terms", "provider,discount_rate,valid_from\nopenai,0.2,2026-11-01")
    ledger.seed(
        "llm_shared_cost_rules", "feature,driver,team,weight\npooled,fixed,a,1\npooled,fixed,b,2"
    )
    ledger.seed(
        "llm_budgets",
        """scope,name,monthly_amount,valid_from,valid_to
        model,Anthropic/Claude-Haiku-4.5,2,,
        feature,VOLUME Stops,1.5,,2026-11-01
        biz_line,nobody,0,2026-11-01,
        team,A,100,,2026-11-20
        team,A,1.25,2026-11-20,
        total,,9,2026-12-01,""",
    )
    ledger.dbt("build")
    return ledger


@pytest.mark.parametrize(("period", "start"), [("week", "2026-11-02"), ("month", "2026-11-01")])
def test_a_single_cause_shows_alone(books, period, start):
    rows = books.query(
        f"""select feature, cost - previous_cost, {"_effect, ".join(CAUSES)}_effect
        from rpt_llm__cost_bridge
        where period = '{period}' and period_start = '{start}'
            and split_part(feature, ' ', 1) in {CAUSES}"""
    )
    assert len(rows) == 159
    for feature, change, *effects in rows:
        moved = {cause: effect for cause, effect in zip(CAUSES, effects, strict=True) if effect}
        assert moved == {feature.split()[0]: pytest.approx(change, abs=Decimal("1e-9"))}, feature


@pytest.mark.parametrize("fixture", ["books", "sample"])
def test_the_bridge_ties_to_the_ledger(request, fixture):
    ledger = request.getfixturevalue(fixture)
    assert ledger.query(
        f"""select
            bool_and(previous_cost + {"_effect + ".join(CAUSES)}_effect + other_effect = cost),
            sum(cost) = (select sum(cost) from fct_llm__costs)
        from rpt_llm__cost_bridge group by period"""
    ) == [(True, True), (True, True)]


def test_other_effect_is_other_costs_and_rounding(books):
    assert books.query(
        """select feature, round(other_effect, 9) from rpt_llm__cost_bridge
        where period = 'month' and abs(other_effect) > 1e-9 order by 1"""
    ) == [("all 5", 30), ("refund", -5)]


def test_budgets_find_their_cost_by_any_spelling_while_they_are_valid(books):
    october, november = date(2026, 10, 1), date(2026, 11, 1)
    assert books.query(
        """select month_start, name, budget::double, round(cost::double, 4), line_crossed,
            day(crossed_on), status
        from rpt_llm__budgets order by 1, 2"""
    ) == [
        (october, "a", 100, 0, None, None, "ok"),
        (october, "claude-haiku-4-5", 2, 0, None, None, "ok"),
        (october, "volume stops", 1.5, 1.5, 1, 27, "ok"),
        (november, "a", 1.25, 1.0667, 0.8, 3, "at_risk"),
        (november, "claude-haiku-4-5", 2, 1.2, 0.5, 3, "at_risk"),
        (november, "nobody", 0, 0, None, None, "ok"),
    ]


def test_opportunities_use_the_rows_that_the_ledger_would(books):
    def savings(feature):
        return dict(
            books.query(
                f"""select action, potential_saving::double from rpt_llm__opportunities
                where feature = '{feature}' and month_start = '2026-11-01'"""
            )
        )

    # 1M in at 1 and 0.1M out at 5, with no batch row. Cached: 0.2 + 0.7 x 0.1 + 0.1 x 1.25.
    assert savings("volume starts") == pytest.approx({"cache_prefix": 0.605, "trim_context": 0.2})
    # 4.00 at list and 3.20 after the discount. Batch halves it, for half of the calls.
    assert savings("price discount")["batch"] == 0.8
    # 1.20 at the negotiated price, and 0.75 at the list's batch row.
    assert savings("negotiated")["batch"] == 0.225
    assert savings("size charged") == {}
    assert books.query(
        """select feature, month(month_start), potential_saving * 2 = cost
        from rpt_llm__opportunities where action = 'off_peak'"""
    ) == [("mix band", 11, True)]
    assert books.query(
        """select distinct assumption, assumed_share from rpt_llm__opportunities
        where action = 'batch'"""
    ) == [("50% of the calls can wait for the batch tier.", 0.5)]


def test_focus_lists_cost_before_discounts_and_follows_allocation(books):
    assert books.query(
        """select x_Feature, x_Team, round(BilledCost::double, 4), round(ListCost::double, 4),
            round(PricingQuantity)::int, ChargeCategory
        from fct_llm__focus
        where x_Feature in ('negotiated', 'pooled', 'refund', 'price charged', 'volume starts')
            and month(x_CostDate) = 11
        order by 1, 2"""
    ) == [
        ("negotiated", "Support", 1.2, 1.5, 1_100_000, "Usage"),
        ("pooled", "(shared)", 0, 0, 0, "Usage"),
        ("pooled", "a", 1.0667, 1.3333, 366_667, "Usage"),
        ("pooled", "b", 2.1333, 2.6667, 733_333, "Usage"),
        ("price charged", None, 3, 3, 1_200_000, "Usage"),
        ("refund", None, -5, -5, None, "Credit"),
        ("volume starts", "Support", 1.5, 1.5, 1_100_000, "Usage"),
    ]
    assert books.query("select sum(ListCost) from fct_llm__focus where x_Feature = 'pooled'") == [
        (4,)
    ]


def test_focus_periods_are_local_days_in_utc(books):
    [(*periods, tags)] = books.query(
        """select ChargePeriodStart, ChargePeriodEnd, BillingPeriodStart, BillingPeriodEnd, Tags
        from fct_llm__focus where x_Feature = 'refund'"""
    )
    days = [(11, 1), (11, 2), (10, 31), (11, 30)]
    assert periods == [datetime(2026, month, day, 16) for month, day in days]
    assert json.loads(tags) == {"feature": "refund"}


@pytest.mark.parametrize("fixture", ["books", "sample"])
def test_focus_is_the_ledger_with_no_required_column_blank(request, fixture):
    ledger = request.getfixturevalue(fixture)
    assert ledger.query(
        """select count(*), sum(BilledCost), sum(EffectiveCost) from fct_llm__focus
        where columns('Cost$|^Billing|^ChargePeriod|Category$|Name$') is not null"""
    ) == ledger.query("select count(*), sum(cost), sum(cost) from fct_llm__costs")
