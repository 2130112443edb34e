"""Every model of genai-prices, priced by the ledger's SQL and by that library."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import pytest
from genai_prices import Usage
from genai_prices.data import providers
from genai_prices.types import StartDateConstraint, TieredPrices
from ledger import ROOT, Ledger

from llm_ledger.price_book.corrections import Backdate, Drop, Set, load_corrections
from llm_ledger.price_book.rows import FOREVER, Key, Price
from llm_ledger.price_book.upstream import last_checked, tiers

CORRECTIONS = load_corrections()
CHECKED = date.fromisoformat(last_checked(providers))
# Our field, upstream's field, and the upstream rate without which the shape is not tried.
EXTRAS = [
    ("cached_tokens", "cache_read_tokens", "input_mtok"),
    ("cache_write_tokens", "cache_write_tokens", "input_mtok"),
    ("cache_write_long_tokens", "cache_write_1h_tokens", "cache_write_1h_mtok"),
    ("input_audio_tokens", "input_audio_tokens", "input_audio_mtok"),
    ("cached_audio_tokens", "cache_audio_read_tokens", "cache_audio_read_mtok"),
    ("output_audio_tokens", "output_audio_tokens", "output_audio_mtok"),
    ("input_image_tokens", "input_image_tokens", "input_image_mtok"),
    ("cached_image_tokens", "cache_image_read_tokens", "cache_image_read_mtok"),
    ("output_image_tokens", "output_image_tokens", "output_image_mtok"),
    ("web_searches", "web_searches", "web_searches_kcount"),
]
SHAPES = [
    {},
    {"cached_tokens": 7000},
    {"cached_tokens": 1000, "cache_write_tokens": 5000},
    {"cache_write_tokens": 5000, "cache_write_long_tokens": 3000},
    {"input_audio_tokens": 4000},
    {"input_audio_tokens": 4000, "cached_tokens": 2000, "cached_audio_tokens": 500},
    {"output_audio_tokens": 600},
    {"input_image_tokens": 4000},
    {"input_image_tokens": 4000, "cached_tokens": 2000, "cached_image_tokens": 500},
    {"output_image_tokens": 600},
    {"web_searches": 3},
]
PER_REQUEST = re.compile("requests_kcount|output_(reasoning|citation|video)_mtok")

# What genai-prices cannot say, worked out by hand. The scratch ledger has CNY at 8 to the dollar.
M = 1_000_000
BY_HAND = [
    ("bailian/qwen3-max", {"input_tokens": 32_000, "cached_tokens": 10_000}, "0.06", "CNY"),
    ("qwen3-max", {"input_tokens": 32_001, "region": "cn-beijing"}, "0.128004", "CNY"),
    ("qwen3-max", {"input_tokens": 32_001}, "0.0768024", "USD"),
    ("dashscope/qwen4-max", {"input_tokens": M, "output_tokens": M}, "6", "USD"),
    ("qwen4-max", {"input_tokens": M, "provider": "qwen_ai_platform"}, "10", "CNY"),
    (
        "bailian/qwen-plus",  # 150,000 x 2.4 + 40,000 x 0.24 + 10,000 x 3 + 1,000 x 24
        {"input_tokens": 200_000, "cached_tokens": 40_000, "cache_write_tokens": 10_000}
        | {"cache_mode": "explicit", "output_tokens": 1000, "reasoning_tokens": 800},
        "0.4236",
        "CNY",
    ),
    ("bailian/qwen-plus", {"input_tokens": 200_000, "output_tokens": 1000}, "0.5", "CNY"),
    ("glm-4.7", {"input_tokens": 1000, "output_tokens": 199}, "0.003592", "CNY"),
    ("glm-4.7", {"input_tokens": 1000, "output_tokens": 200}, "0.0058", "CNY"),
    ("glm-4.7", {"input_tokens": 32_000, "output_tokens": 200}, "0.1312", "CNY"),
    ("doubao-seed-1-8-251228", {"output_tokens": 200}, "0.0004", "CNY"),
    ("doubao-seed-1-8-251228", {"output_tokens": 201}, "0.001608", "CNY"),
    ("us-gov.anthropic.claude-sonnet-5", {"input_tokens": M}, "2.4", "USD"),
    ("global.anthropic.claude-sonnet-5", {"input_tokens": M, "region": "us-east-1"}, "2", "USD"),
    ("us.anthropic.claude-sonnet-5", {"input_tokens": M, "region": "us-east-1"}, "2.2", "USD"),
    ("claude-opus-4-6@default", {"input_tokens": M, "region": "us-east5"}, "5.5", "USD"),
    ("azure/gpt-4o", {"input_tokens": M, "region": "eu", "service_tier": "batch"}, "1.375", "USD"),
    (
        "gpt-6-sol",
        {"input_tokens": 1000, "cache_write_tokens": 1000, "cache_write_long_tokens": 1000},
        "0.005",
        "USD",
    ),
    ("gemini-3.1-pro-preview", {"input_tokens": M, "service_tier": "priority"}, "7.2", "USD"),
]
# A hundred thousand tokens of input, by tier and region.
BY_HAND += [
    (model, {"input_tokens": 100_000, "service_tier": tier, "region": region}, amount, "USD")
    for model, tier, region, amount in [
        ("us.anthropic.claude-opus-4-5-20251101-v1:0", "batch", None, "0.275"),
        ("eu.anthropic.claude-sonnet-5", None, "eu-west-3", "0.22"),
        ("amazon.nova-pro-v1:0", "priority", "us-east-2", "0.14"),
        ("eu.amazon.nova-pro-v1:0", None, None, "0.105"),
        ("eu.amazon.nova-pro-v1:0", "flex", "eu-west-1", "0.046"),
        ("apac.amazon.nova-lite-v1:0", None, None, "0.0063"),
        ("deepseek.v3.2", "flex", None, "0.031"),
        ("gpt-6.2-sol", "background_2h", None, "0.14"),
        ("gpt-6.2-sol", "background_8h", "eu", "0.132"),
        ("gpt-6.2-sol", None, "jp", "0.22"),
        ("gpt-4o", None, "jp", "0.25"),
        ("gpt-4o", None, "fedramp", "0.275"),
        ("azure/gpt-4.1", None, "us-gov", "0.275"),
        ("azure/gpt-4.1", None, "swedencentral", "0.2"),
        ("openai/ft:gpt-4.1-mini-2025-04-14:made-up::a1", None, None, "0.08"),
        ("ft:gpt-4o-mini-2024-07-18:made-up:bot:a1", "batch", None, "0.015"),
        ("vertex/gemini-3.8-flash", "offpeak", "global", "0.0375"),
        ("vertex/claude-sonnet-5", None, "europe-west1", "0.22"),
        ("text-embedding-005", None, None, "0.01"),
    ]
]
BY_HAND += [
    ("us.openai.gpt-5.4", {"input_tokens": M, "output_tokens": 1000}, "5.52475", "USD"),
    ("azure/gpt-4.1", {"input_tokens": 1000, "web_searches": 2}, "0.03", "USD"),
    ("amazon.nova-pro-v1:0", {"input_tokens": M, "cache_write_tokens": M // 2}, "0.4", "USD"),
]
# The book has a price for each of these models, and the call shows that it is not the one.
UNPRICED = [
    ("amazon.titan-embed-text-v2:0", {"region": "eu-west-1"}),
    ("deepseek.v3.2", {"region": "eu-north-1", "service_tier": "flex"}),
    ("anthropic.claude-opus-4-1-20250805-v1:0", {"region": "us-gov-west-1"}),
    ("azure/gpt-4.1", {"region": "apac"}),
    ("gpt-6.2-sol", {"region": "fedramp", "service_tier": "priority"}),
    ("gpt-5.5-pro", {"service_tier": "batch", "input_tokens": 272_001}),
    ("qwen3-max", {"region": "us-east-1"}),
    ("qwencloud/qwen3.6-max-preview", {}),
    ("ft:gpt-5.4:made-up::a1", {}),
]
# A million tokens of DeepSeek's output: before peaks began, on the one Saturday that had them,
# on the Sunday after, on a holiday, and on both sides of a peak's end.
BY_HAND += [
    ("deepseek-v4-pro", {"ts": f"{ts}Z", "output_tokens": M}, amount, "USD")
    for ts, amount in {
        "2026-08-10T02:00:00": "0.87",
        "2026-08-16T16:00:00": "1.98",
        "2026-08-22T02:00:00": "3.96",
        "2026-08-23T02:00:00": "1.98",
        "2026-10-07T09:00:00": "1.98",
        "2026-10-08T03:59:59": "3.96",
        "2026-10-08T04:00:00": "1.98",
    }.items()
]


@dataclass
class Probe:
    call: dict
    upstream_cost: Decimal
    is_tier_listed: bool


def moments(model):
    """Noon on both sides of each change, and two hours of the day on which the data was checked."""
    dated = [
        *(model.prices if isinstance(model.prices, list) else ()),
        *(model.price_variants or ()),
    ]
    starts = {d.constraint.start_date for d in dated if type(d.constraint) is StartDateConstraint}
    days = {day - timedelta(back) for day in starts if day <= CHECKED for back in (0, 1)}
    at_noon = [datetime.combine(day, time(12), UTC) for day in sorted(days | {CHECKED})]
    return at_noon + [datetime.combine(CHECKED, time(2), UTC)] * bool(dated)


def usages(listed):
    rates = {unit: rate for unit, rate in vars(listed).items() if rate is not None}
    if any(map(PER_REQUEST.fullmatch, rates)) or (rates and "input_mtok" not in rates):
        return
    has_no_output = rates and "output_mtok" not in rates
    base = {"input_tokens": 10_000, "output_tokens": 0 if has_no_output else 1000}
    for shape in SHAPES:
        if all(unit in rates for field, _, unit in EXTRAS if field in shape):
            yield base | shape
    stepped = [rate for rate in rates.values() if isinstance(rate, TieredPrices)]
    steps = {step.start for rate in stepped for step in rate.tiers}
    for size in sorted({250_000, *steps, *(step + 1 for step in steps)}):
        yield base | {"input_tokens": size, "cached_tokens": 7000}


def probes(provider, model):
    theirs = {ours: name for ours, name, _ in EXTRAS}
    for moment in moments(model):
        for tier, context in tiers(model).items():
            listed = model.get_prices(moment, context)
            is_tier_listed = not tier or any(
                variant.when == context
                and (not variant.constraint or variant.constraint.active(moment))
                for variant in model.price_variants
            )
            for usage in usages(listed):
                counts = Usage(**{theirs.get(field, field): n for field, n in usage.items()})
                cost = listed.calc_price(counts)["total_price"]
                for seller in CORRECTIONS.names.sellers(provider.id, model.id):
                    call = {
                        "ts": moment.isoformat(),
                        "provider": seller,
                        "model": CORRECTIONS.names.model(seller, model.id),
                        "service_tier": tier,
                    }
                    yield Probe(call | usage, cost, is_tier_listed)


def reason(probe, source):
    """The correction that accounts for a difference, if any does."""
    call = probe.call
    key = Key(call["provider"], call["model"], call["service_tier"])
    row = Price(key, "", FOREVER, {}, "", ())
    for correction in reversed(CORRECTIONS.correction):
        is_signed = correction.id in (source or "").split("; ")
        if isinstance(correction, Drop):
            explains = correction.selects(row) and correction.since <= call["ts"]
        elif isinstance(correction, Backdate):
            explains = is_signed and not probe.is_tier_listed
        else:
            # Filling in an unknown rate changes no price that both sides know.
            only_fills = isinstance(correction, Set) and not correction.rates
            explains = is_signed and not only_fills
        if explains:
            return correction.id
    return None


@pytest.fixture(scope="module")
def tried():
    return [probe for p in providers for model in p.models for probe in probes(p, model)]


@pytest.fixture(scope="module")
def priced(tried, tmp_path_factory):
    """Each call's cost and evidence, by its position in `tried`, `BY_HAND` or `UNPRICED`."""
    calls = [probe.call | {"request_id": f"tried-{n}"} for n, probe in enumerate(tried)]
    for n, (model, usage, _, _) in enumerate(BY_HAND):
        call = {"ts": "2026-06-15T12:00:00Z", "model": model, "request_id": f"by-hand-{n}"}
        calls.append(call | {"input_tokens": 0, "output_tokens": 0} | usage)
    for n, (model, usage) in enumerate(UNPRICED):
        call = {"ts": "2026-06-15T12:00:00Z", "model": model, "request_id": f"unpriced-{n}"}
        calls.append(call | {"input_tokens": 1000, "output_tokens": 0} | usage)
    blank = {field: None for call in calls for field in call}

    ledger = Ledger(tmp_path_factory.mktemp("prices"))
    ledger.write("calls/log.jsonl", "\n".join(json.dumps(blank | call) for call in calls))
    ledger.seed("llm_fx_overrides", "from_currency,to_currency,rate\nUSD,CNY,8")
    ledger.seed(
        "llm_provider_terms",
        "provider,price_currency,valid_from,valid_to\nglm,CNY,2026-06-15,2026-06-16",
    )
    ledger.dbt("build", "-s", "+fct_llm__calls", "--resource-type", "seed", "model")
    found = ledger.query(
        "select request_id, cost, price_source, price_currency, price_as_of from fct_llm__calls"
    )
    assert len(found) == len(calls)
    return {request_id: evidence for request_id, *evidence in found}


def test_every_difference_is_a_correction_and_the_docs_count_them(tried, priced):
    reasons, unexplained = [], []
    for n, probe in enumerate(tried):
        cost, source, _, as_of = priced[f"tried-{n}"]
        # Rates have 8 decimals, where upstream has some thirds.
        if cost is None or abs(cost - probe.upstream_cost) > Decimal("1e-9"):
            # An older `as_of` marks a past price that the book kept and upstream overwrote.
            reasons.append(reason(probe, source) or (as_of and as_of < CHECKED and "history"))
            if not reasons[-1]:
                unexplained.append((probe, cost, source))
    assert not unexplained

    page = (ROOT / "docs/prices.md").read_text(encoding="utf-8")
    counts = {
        "Providers compared": len({probe.call["provider"] for probe in tried}),
        "Models compared": len({(probe.call["provider"], probe.call["model"]) for probe in tried}),
        "Calls that agree": len(tried) - len(reasons),
        "Calls that differ": len(reasons),
        "Corrections behind the differences": len(set(reasons)),
        "Corrections in all": len(CORRECTIONS.correction),
    }
    table = "\n".join(f"| {name} | {n:,} |" for name, n in counts.items())
    assert table in page, f"docs/prices.md should say:\n{table}\nfrom {Counter(reasons)}"


def test_what_only_the_corrections_price(priced):
    for n, (model, usage, amount, currency) in enumerate(BY_HAND):
        cost, _, price_currency, _ = priced[f"by-hand-{n}"]
        expected = Decimal(amount) / (8 if currency == "CNY" else 1)
        assert (cost, price_currency) == (expected, currency), (model, usage)


def test_no_other_price_stands_in_for_one_that_the_book_lacks(priced):
    for n, call in enumerate(UNPRICED):
        assert priced[f"unpriced-{n}"][0] is None, call
