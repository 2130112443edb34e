"""What the pricing SQL takes for granted about the shipped seeds."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from llm_ledger.price_book.corrections import Drop, load_corrections
from llm_ledger.price_book.rows import FOREVER, Price, grouped, in_force
from llm_ledger.price_book.seeds import read_seed

BOOK = Path(__file__).parents[3] / "seeds/book"
PRICES = [Price.from_record(row) for row in read_seed(BOOK / "llm_list_prices.csv")]
ALIASES = read_seed(BOOK / "llm_model_aliases.csv")
DEFAULTS = {row["alias"]: row for row in ALIASES if row["is_default"] == "true"}


def test_every_correction_has_its_own_id_and_reaches_a_row():
    corrections = load_corrections().correction
    assert len({each.id for each in corrections}) == len(corrections)
    signed = {id for price in PRICES for id in price.source[1:]}
    assert signed == {each.id for each in corrections if not isinstance(each, Drop)}


def test_a_price_has_no_gaps_in_its_history():
    for prices in grouped(PRICES, lambda price: price.key).values():
        assert all(earlier.valid_to == later.valid_from for earlier, later in pairwise(prices))


def test_a_region_or_mode_has_every_size_band_or_a_long_prompt_would_get_the_short_price():
    def condition(price):
        return price.key.region + price.key.cache_mode + price.key.thinking_mode

    for prices in grouped(PRICES, lambda price: (*price.offer, price.key.currency)).values():
        for time in {price.valid_from for price in prices}:
            sizes = {
                name: {(price.key.min_prompt_tokens, price.key.min_output_tokens) for price in rows}
                for name, rows in grouped(in_force(prices, time), condition).items()
            }
            assert all(bands >= sizes.get("", set()) for bands in sizes.values()), prices[0].key


def test_deepseek_has_both_lists_over_the_same_periods():
    cny, usd = (
        [
            (price.key[:-1], price.valid_from, price.valid_to)
            for price in PRICES
            if (price.key.provider, price.key.currency) == ("deepseek", currency)
        ]
        for currency in ("CNY", "USD")
    )
    assert cny == usd
    assert FOREVER in {valid_to for _, _, valid_to in cny}


def test_a_name_means_one_priced_model():
    priced = {(price.key.provider, price.key.model) for price in PRICES}
    assert all((row["provider"], row["model"]) in priced for row in ALIASES)
    assert max(Counter((row["provider"], row["alias"]) for row in ALIASES).values()) == 1
    assert len(DEFAULTS) == sum(row["is_default"] == "true" for row in ALIASES)
    assert all(alias == alias.lower() for alias in DEFAULTS)

    spellings = [row["alias"] for row in read_seed(BOOK / "llm_provider_aliases.csv")]
    assert len(set(spellings)) == len(spellings)
    assert not set(spellings) & {provider for provider, _ in priced}


@pytest.mark.parametrize(
    ("name", "provider", "model", "region"),
    [
        ("claude-haiku-4.5", "anthropic", "claude-haiku-4-5", ""),
        ("claude sonnet 4.6", "anthropic", "claude-sonnet-4-6", ""),
        ("claude haiku 3.5", "anthropic", "claude-3-5-haiku", ""),
        ("claude-3-5-haiku-latest", "anthropic", "claude-3-5-haiku", ""),
        ("claude-opus-4@20250514", "vertex", "claude-opus-4", ""),
        ("eu.anthropic.claude-opus-4-6-v1", "bedrock", "anthropic.claude-opus-4-6-v1", "eu"),
        ("us-gov.anthropic.claude-sonnet-5", "bedrock", "anthropic.claude-sonnet-5", "us-gov"),
        ("models/gemini-2.0-flash-001", "google", "gemini-2.0-flash", ""),
        ("gpt-4o-2024-05-13", "openai", "gpt-4o-2024-05-13", ""),
        ("doubao-seed-2-0-pro-260215", "doubao", "doubao-seed-2.0-pro", ""),
    ],
)
def test_a_name_with_no_provider(name, provider, model, region):
    assert [DEFAULTS[name][field] for field in ("provider", "model", "region")] == [
        provider,
        model,
        region,
    ]


def test_generic_floating_and_lookalike_names_have_no_default():
    names = "small large tiny sonnet command ada gpt-oss-120b gemini-flash-latest gpt-5.4-foo"
    assert not set(names.split()) & DEFAULTS.keys()


def test_a_month_takes_the_last_rate_before_it_and_a_dead_currency_ends():
    rates = {(r["currency"], r["valid_from"]): r for r in read_seed(BOOK / "llm_fx_rates.csv")}
    assert rates["USD", "2020-01-01"]["per_eur"] == "1.1234"
    assert rates["USD", "2024-04-01"]["as_of"] == "2024-03-28"  # Good Friday, then a weekend.
    still_quoted = {currency for (currency, _), row in rates.items() if not row["valid_to"]}
    assert {"USD", "CNY", "JPY"} <= still_quoted
    assert not {"EUR", "HRK", "RUB"} & still_quoted
