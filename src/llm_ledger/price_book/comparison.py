"""Says where today's prices in the book differ from LiteLLM's. It changes no price."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from llm_ledger.price_book.corrections import load_corrections
from llm_ledger.price_book.litellm_file import installed_file, read_rates
from llm_ledger.price_book.rows import Key, Price, Rates, grouped, in_force
from llm_ledger.price_book.seeds import Record, plain, read_seed

_NO_FILE = (
    "Not compared with LiteLLM's prices: run `pip install --no-deps litellm`, or name its "
    "model_prices_and_context_window.json with --litellm-prices."
)
# Price pages round a rate to three decimals, or to three digits.
_ROUNDING = Decimal("0.0005")
_RELATIVE_ROUNDING = Decimal("0.003")
_LACKS = "the book lacks"
_SHOWN = 5


class Difference(NamedTuple):
    provider: str
    model: str
    what: str

    def __str__(self) -> str:
        return f"{self.provider} {self.model}: {self.what}"


def compare(book: Path, litellm_file: Path | None = None, today: date | None = None) -> str:
    """The differences that the corrections file has not settled."""
    if not (path := litellm_file or installed_file()):
        return _NO_FILE
    day = (today or datetime.now(UTC).date()).isoformat()
    corrections = load_corrections()
    prices = [Price.from_record(record) for record in read_seed(book / "llm_list_prices.csv")]
    aliases = read_seed(book / "llm_model_aliases.csv")
    found = set(differences(read_rates(path, corrections.names, day), prices, aliases, day))
    settled = re.compile("|".join(line for each in corrections.settled for line in each.lines))
    unsettled = sorted(each for each in found if not settled.fullmatch(str(each)))
    title = (
        f"Differences from LiteLLM (the book's rate vs LiteLLM's): {len(unsettled):,} open, "
        f"{len(found) - len(unsettled):,} settled."
    )
    return "\n  ".join([title, *_lines(unsettled)])


def differences(
    listed: list[tuple[Key, Rates]], prices: list[Price], aliases: list[Record], today: str
) -> Iterator[Difference]:
    current = [price for price in in_force(prices, today) if _is_comparable(price.key)]
    book = grouped(current, lambda price: (price.key.provider, price.key.model))
    providers = {provider for provider, _ in book}
    names = {(row["provider"], row["alias"]): (row["model"], row["region"]) for row in aliases}
    for key, rates in listed:
        if key.provider not in providers or key.currency != "USD":
            continue
        model, region = names.get((key.provider, key.model), (key.model, ""))
        if rows := book.get((key.provider, model)):
            for what in _row_differences(key._replace(region=key.region or region), rates, rows):
                yield Difference(key.provider, model, what)
        else:
            yield Difference(key.provider, key.model, f"{_LACKS} this id")


def _is_comparable(key: Key) -> bool:
    """LiteLLM's plain rates are in dollars, at peak hours, and in no special mode."""
    has_mode = key.cache_mode or key.thinking_mode or key.min_output_tokens
    return key.currency == "USD" and key.time_band != "off_peak" and not has_mode


def _row_differences(key: Key, theirs: Rates, rows: list[Price]) -> Iterator[str]:
    region = key.region if any(row.key.region == key.region for row in rows) else ""
    fitting = [
        row
        for row in rows
        if row.key.service_tier == key.service_tier
        and row.key.region == region
        and _size(row.key) <= _size(key)
    ]
    if not fitting:
        tier = f"{_LACKS} the {key.service_tier or 'standard'} tier"
        yield _qualified(tier, region)
        return
    ours = max(fitting, key=lambda row: _size(row.key)).rates
    size = key.min_prompt_tokens and f"from {key.min_prompt_tokens}"
    for rate, value in theirs.items():
        if abs(_charged(ours, rate) - value) > max(_ROUNDING, value * _RELATIVE_ROUNDING):
            text = f"{rate} {plain(ours[rate]) if rate in ours else 'none'} vs {plain(value)}"
            yield _qualified(text, key.service_tier, key.region, size)


def _qualified(text: str, *conditions: str) -> str:
    return f"{text} ({' '.join(filter(None, conditions))})" if any(conditions) else text


def _size(key: Key) -> int:
    return int(key.min_prompt_tokens or 0)


def _charged(rates: Rates, rate: str) -> Decimal:
    """As in the ledger, an image in the prompt costs what text does unless it has a rate."""
    as_text = rate if rate.startswith("output") else rate.removesuffix("_image")
    return rates.get(rate, rates.get(as_text, Decimal(0)))


def _lines(found: list[Difference]) -> Iterator[str]:
    """A line for each model whose rates differ, and one for each kind of gap at a provider."""
    by_model, lacking = defaultdict(list), defaultdict(list)
    for provider, model, what in found:
        if what.startswith(_LACKS):
            lacking[provider, what].append(model)
        else:
            by_model[provider, model].append(what)
    for (provider, model), texts in by_model.items():
        yield f"{provider} {model}: {_first_few(texts)}"
    for (provider, what), models in lacking.items():
        yield f"{provider}: {what}: {_first_few(models)}"


def _first_few(texts: list[str]) -> str:
    rest = f", and {len(texts) - _SHOWN} more" if len(texts) > _SHOWN else ""
    return ", ".join(texts[:_SHOWN]) + rest
