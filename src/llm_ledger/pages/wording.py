"""Words, dates and numbers as a page writes them."""

import tomllib
from dataclasses import dataclass, replace
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from importlib.resources import files
from typing import Any

Number = Decimal | float | int
BLANK = "–"
MOST_PLACES = 10
WIDE = Context(prec=60, rounding=ROUND_HALF_UP)


def number(value: Number | None, places: int = 0, signed: bool = False) -> str:
    if value is None:
        return BLANK
    rounded = Decimal(str(value)).quantize(Decimal(10) ** -places, context=WIDE)
    return f"{rounded:{'+' if signed and rounded else ''}z,f}"


def exact(value: Decimal) -> str:
    """A weight or a usage with the places that it has."""
    return f"{value.normalize(WIDE):z,f}"


def percent(rate: float | None, signed: bool = False) -> str:
    return BLANK if rate is None else number(Decimal(str(rate)) * 100, 1, signed) + "%"


def places_for(amount: Number | None) -> int:
    """Cents, or for an amount under 1 the places that show three digits of it."""
    if not amount or not -1 < amount < 1:
        return 2
    return min(2 - Decimal(str(amount)).adjusted(), MOST_PLACES)


def unit_cost(amount: Number | None) -> str:
    return number(amount, places_for(amount))


@dataclass(frozen=True)
class Wording:
    language: str
    words: dict[str, Any]
    currency: str = ""
    places: int = 2

    @classmethod
    def load(cls, language: str) -> "Wording":
        text = (files(__package__) / "words" / f"{language}.toml").read_text(encoding="utf-8")
        return cls(language, tomllib.loads(text))

    def for_amounts(self, currency: str, total: Number | None) -> "Wording":
        """The wording of one page, whose amounts all have the places that suit its total."""
        return replace(self, currency=currency, places=places_for(total))

    def __call__(self, key: str, **values: object) -> str:
        """The phrase under a key such as `weekly.title`, filled in."""
        table, name = key.split(".")
        phrase: str = self.words[table][name]
        return phrase.format(**values)

    def term(self, table: str, value: str | None) -> str:
        """A mart's value, such as a status, in words. One that has no word stands as it is."""
        return str(self.words[table].get(value, value or BLANK))

    def amount(self, value: Number | None, signed: bool = False) -> str:
        return number(value, self.places, signed)

    def money(self, value: Number) -> str:
        """An amount for a sentence, which must not say that 0.00 was saved or lost."""
        is_lost_in_rounding = abs(float(value)) * 10**self.places < 0.5
        amount = unit_cost(value) if is_lost_in_rounding else self.amount(value)
        return self("format.money", currency=self.currency, amount=amount)

    def date(self, day: date, style: str = "day") -> str:
        month_name = self.words["format"]["month_names"][day.month - 1]
        return self(f"format.{style}", day=day, month_name=month_name)
