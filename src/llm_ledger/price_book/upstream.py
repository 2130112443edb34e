"""Turns the data of genai-prices into rows. Its faults are left to the corrections."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from itertools import pairwise

from genai_prices.types import (
    ModelInfo,
    ModelPrice,
    Provider,
    StartDateConstraint,
    TieredPrices,
)

from llm_ledger.price_book.naming import Naming
from llm_ledger.price_book.rows import ALWAYS, FOREVER, RATE_PLACES, Key, Price, Rates, tidy

UPSTREAM = "genai-prices"

_RATES = {
    "input_mtok": "input",
    "output_mtok": "output",
    "cache_read_mtok": "cache_read",
    "cache_write_mtok": "cache_write",
    "cache_write_1h_mtok": "cache_write_long",
    "input_audio_mtok": "input_audio",
    "cache_audio_read_mtok": "cache_read_audio",
    "output_audio_mtok": "output_audio",
    "input_image_mtok": "input_image",
    "cache_image_read_mtok": "cache_read_image",
    "output_image_mtok": "output_image",
    "web_searches_kcount": "web_search",
}
# Extras that most calls of a model never incur. Any other unit, such as a fee per request or
# a rate for video output, is part of every call's price, so its model is left out.
_OCCASIONAL = {"storage_searches_kcount", "input_video_mtok", "audio_hours", "input_audio_hours"}
_TIER_FIELDS = ("service_tier", "processing", "speed")
_CHECKED = re.compile(r"(?:verified|checked|released)(?: on)? (\d{4}-\d\d-\d\d)", re.IGNORECASE)


def last_checked(providers: Sequence[Provider]) -> str:
    """The data carries no date of its own, so take the latest check that its notes mention."""
    notes = (model.price_comments or "" for provider in providers for model in provider.models)
    return str(max(_CHECKED.findall(" ".join(notes))))


def upstream_prices(providers: Sequence[Provider], naming: Naming) -> list[Price]:
    as_of = last_checked(providers)
    return tidy(
        Price(
            key._replace(service_tier=tier, min_prompt_tokens=str(size or "")),
            start,
            end,
            _rates(listed, size),
            as_of,
            (UPSTREAM,),
        )
        for provider in providers
        for model in provider.models
        for key in _keys(provider, model, naming)
        for tier, start, end, listed in _periods(model)
        for size in _sizes(listed)
    )


def tiers(model: ModelInfo) -> dict[str, dict[str, str]]:
    """Each service tier of a model, with the request context that selects it upstream."""
    return {"": {}} | {
        tier: variant.when
        for variant in model.price_variants or ()
        for field, tier in variant.when.items()
        if field in _TIER_FIELDS and len(variant.when) == 1 and tier != "default"
    }


def _keys(provider: Provider, model: ModelInfo, naming: Naming) -> Iterator[Key]:
    for seller in naming.sellers(provider.id, model.id):
        name = naming.model(seller, model.id)
        yield Key(seller, name)
        # Bedrock's global endpoint has ids of its own, but a log may give it as the region.
        if seller == "bedrock" and name.startswith("global."):
            yield Key(seller, name.removeprefix("global."), region="global")


def _periods(model: ModelInfo) -> Iterator[tuple[str, str, str, ModelPrice]]:
    dated = [] if isinstance(model.prices, ModelPrice) else model.prices
    variants = model.price_variants or []
    constraints = [price.constraint for price in dated] + [v.constraint for v in variants]
    changes = [each for each in constraints if isinstance(each, StartDateConstraint)]
    if len(changes) < len(list(filter(None, constraints))):
        return  # Prices by the hour need a calendar, which only the corrections have.
    times = sorted({ALWAYS, FOREVER, *(change.start_date.isoformat() for change in changes)})
    for start, end in pairwise(times):
        moment = datetime.fromisoformat(start or "2000-01-01").replace(tzinfo=UTC)
        offered = [v.when for v in variants if not v.constraint or v.constraint.active(moment)]
        for tier, context in tiers(model).items():
            listed = model.get_prices(moment, context)
            if (not tier or context in offered) and _is_by_the_token(listed):
                yield tier, start, end, listed


def _units(listed: ModelPrice) -> dict[str, Decimal | TieredPrices]:
    return {unit: price for unit, price in vars(listed).items() if price is not None}


def _is_by_the_token(listed: ModelPrice) -> bool:
    units = _units(listed).keys()
    return not units or ("input_mtok" in units and units <= _RATES.keys() | _OCCASIONAL)


def _sizes(listed: ModelPrice) -> set[int]:
    """The smallest prompt of each size band. Upstream's bands start above their number."""
    stepped = [price for price in _units(listed).values() if isinstance(price, TieredPrices)]
    return {0} | {step.start + 1 for price in stepped for step in price.tiers}


def _rates(listed: ModelPrice, size: int) -> Rates:
    rates = {
        _RATES[unit]: round(_at_size(price, size), RATE_PLACES)
        for unit, price in _units(listed).items()
        if unit in _RATES
    } or {"input": Decimal(0), "output": Decimal(0)}
    # With no cache rate, cached tokens are plain input. But where writes cost extra, the
    # rate for a long life cannot be told from the rate for a short one.
    as_input = ["cache_read"]
    if "cache_write" not in rates:
        as_input += ["cache_write", "cache_write_long"]
    return dict.fromkeys(as_input, rates["input"]) | rates


def _at_size(price: Decimal | TieredPrices, size: int) -> Decimal:
    if isinstance(price, Decimal):
        return price
    return [price.base, *(step.price for step in price.tiers if size > step.start)][-1]
