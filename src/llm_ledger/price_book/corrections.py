"""The kinds of entry in corrections.toml, and what each does to the rows."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from importlib.resources import files
from itertools import product

import msgspec

from llm_ledger.price_book.naming import Naming
from llm_ledger.price_book.rows import (
    ALWAYS,
    FOREVER,
    RATE_COLUMNS,
    RATE_PLACES,
    TOKEN_RATES,
    Price,
    Rates,
    grouped,
    in_force,
    within,
)
from llm_ledger.price_book.seeds import Record


class Correction(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    id: str
    why: str
    source: str
    where: dict[str, str] = {}
    since: str = ALWAYS
    until: str = FOREVER

    def selects(self, price: Price) -> bool:
        return all(
            re.fullmatch(pattern, getattr(price.key, field))
            for field, pattern in self.where.items()
        )

    def apply(self, prices: list[Price]) -> list[Price]:
        """The rows after this correction. What it does not select passes through."""
        by_choice = grouped(prices, self.selects)
        chosen = by_choice.get(True, [])
        others = [
            *by_choice.get(False, []),
            *within(chosen, ALWAYS, self.since),
            *within(chosen, self.until, FOREVER),
        ]
        return [*others, *self.correct(within(chosen, self.since, self.until), others)]

    def correct(self, chosen: list[Price], others: list[Price]) -> Iterator[Price]:
        raise NotImplementedError

    def signed(self, price: Price) -> Price:
        return replace(price, source=(*price.source, self.id))


class Drop(Correction):
    def correct(self, chosen: list[Price], others: list[Price]) -> Iterator[Price]:
        return iter(())


class Hold(Correction):
    """Undo the changes from `since` on: the price of the day before stays."""

    def apply(self, prices: list[Price]) -> list[Price]:
        kept = [price for price in prices if not self.selects(price)]
        for price in within(filter(self.selects, prices), ALWAYS, self.since):
            is_last = price.valid_to == self.since
            kept.append(self.signed(replace(price, valid_to=FOREVER)) if is_last else price)
        return kept


class Backdate(Correction):
    """Carry a tier back before its first date, at the ratio it then had to the standard tier."""

    def correct(self, chosen: list[Price], others: list[Price]) -> Iterator[Price]:
        offers = grouped(chosen, lambda price: price.offer)
        for (provider, model, tier), prices in offers.items():
            start = min(price.valid_from for price in prices)
            if not tier or start == ALWAYS:
                yield from prices
                continue
            yield from (self.signed(p) if p.valid_from == start else p for p in prices)
            standard = offers[provider, model, ""]
            tier_then, standard_then = (
                {price.key.min_prompt_tokens: price.rates for price in in_force(rows, start)}
                for rows in (prices, standard)
            )
            for price in within(standard, ALWAYS, start):
                # A size band that had ended by then takes the ratio of the smallest.
                size = price.key.min_prompt_tokens
                size = size if size in standard_then else ""
                if size in tier_then:
                    rates = _in_ratio(price.rates, tier_then[size], standard_then[size])
                    key = price.key._replace(service_tier=tier)
                    yield self.signed(replace(price, key=key, rates=rates))


class Rerate(Correction):
    """A correction that works out rates from a row's own."""

    rates: dict[str, str] = {}
    fill: dict[str, str] = {}

    def rerated(self, price: Price, times: str = "1") -> Price:
        before = price.rates
        after: dict[str, Decimal | None] = {
            rate: value * Decimal(times) if rate in TOKEN_RATES else value
            for rate, value in before.items()
        }
        blanks = {rate: formula for rate, formula in self.fill.items() if rate not in before}
        after |= {rate: _work_out(text, before) for rate, text in (blanks | self.rates).items()}
        known = {
            rate: round(value, RATE_PLACES) for rate, value in after.items() if value is not None
        }
        return self.signed(replace(price, rates=known))


class Set(Rerate):
    def __post_init__(self) -> None:
        # The rows that the book keeps from its past meet this correction at every refresh.
        if any(text.partition(" * ")[2] in self.rates for text in self.rates.values()):
            raise ValueError(f"{self.id}: a rate cannot be a multiple of one that is replaced")

    def correct(self, chosen: list[Price], others: list[Price]) -> Iterator[Price]:
        for price in chosen:
            rerated = self.rerated(price)
            yield rerated if self.rates or rerated.rates != price.rates else price

    def unfilled(self, rates: Rates) -> Rates:
        """A row's rates without those that this correction filled in."""
        return {
            rate: value
            for rate, value in rates.items()
            if rate not in self.fill or value != _work_out(self.fill[rate], rates)
        }


class Copy(Rerate):
    """Add rows under other keys. A key that already has rows keeps them."""

    to: dict[str, list[str]] = {}
    times: str = "1"

    def correct(self, chosen: list[Price], others: list[Price]) -> Iterator[Price]:
        yield from chosen
        taken = {price.key for price in (*chosen, *others)}
        for price, values in product(chosen, product(*self.to.values())):
            key = price.key.changed(dict(zip(self.to, values, strict=True)))
            if key not in taken:
                yield self.rerated(replace(price, key=key), self.times)


class Add(Rerate, kw_only=True):
    """Rows from a published list. A cell may name several models or regions."""

    provider: str
    currency: str
    as_of: str
    table: str = ""
    file: str = ""

    def apply(self, prices: list[Price]) -> list[Price]:
        common = {
            "provider": self.provider,
            "currency": self.currency,
            "as_of": self.as_of,
            "source": self.source,
        }
        added = [
            self.rerated(Price.from_record(common | line | {"model": model, "region": region}))
            for line in read_table(_read(self.file) if self.file else self.table)
            for model in line["model"].split()
            for region in line.get("region", "").split() or [""]
        ]
        # Upstream may come to list the same model.
        keys = {price.key for price in added}
        return [*(price for price in prices if price.key not in keys), *added]


class Windows(msgspec.Struct, forbid_unknown_fields=True):
    provider: str
    why: str
    source: str
    as_of: str
    table: str


class Settled(msgspec.Struct, forbid_unknown_fields=True):
    """Differences from LiteLLM that stay, as regular expressions for their lines."""

    why: str
    source: str
    lines: list[str]


class Corrections(msgspec.Struct, forbid_unknown_fields=True):
    correction: list[Drop | Hold | Backdate | Set | Copy | Add]
    windows: list[Windows]
    names: Naming
    settled: list[Settled]


def load_corrections() -> Corrections:
    return msgspec.toml.decode(_read("corrections.toml"), type=Corrections)


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def read_table(table: str) -> list[Record]:
    """CSV lines, padded to line up, whose header may give a rate by its short name."""
    lines = csv.DictReader(table.strip().splitlines(), restval="", skipinitialspace=True)
    return [{RATE_COLUMNS.get(name, name): cell for name, cell in row.items()} for row in lines]


def _work_out(formula: str, rates: Rates) -> Decimal | None:
    """A price such as `40`, a multiple such as `2.5 * input`, or `unknown`."""
    if formula == "unknown":
        return None
    number, _, rate = formula.partition(" * ")
    if not rate:
        return Decimal(number)
    return Decimal(number) * rates[rate] if rate in rates else None


def _in_ratio(rates: Rates, new: Rates, old: Rates) -> Rates:
    return {
        rate: round(value * new[rate] / old[rate], RATE_PLACES) if old[rate] else new[rate]
        for rate, value in rates.items()
        if rate in new and rate in old
    }
