"""A row of the list prices, and the arithmetic of its period of validity."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple, Self, TypeVar

from llm_ledger.price_book.seeds import Record, plain

# Times are ISO text, which sorts as time does. These two stand for a period's open ends.
ALWAYS = ""
FOREVER = "9999"

TOKEN_RATES = (
    "input",
    "output",
    "cache_read",
    "cache_write",
    "cache_write_long",
    "input_audio",
    "cache_read_audio",
    "output_audio",
    "input_image",
    "cache_read_image",
    "output_image",
    "response_hit",
    "response_write",
)
RATE_COLUMNS = {rate: f"{rate}_per_mtok" for rate in TOKEN_RATES} | {
    "web_search": "web_search_per_k"
}
RATE_PLACES = 8

# A rate that is absent is unknown.
Rates = dict[str, Decimal]
Group = TypeVar("Group", bound=Hashable)


class Key(NamedTuple):
    """The calls that a row fits. Rows with one key never overlap."""

    provider: str
    model: str
    service_tier: str = ""
    region: str = ""
    time_band: str = ""
    cache_mode: str = ""
    thinking_mode: str = ""
    min_prompt_tokens: str = ""
    min_output_tokens: str = ""
    currency: str = "USD"

    def changed(self, fields: dict[str, str]) -> "Key":
        return Key(**self._asdict() | fields)


COLUMNS = (*Key._fields, "valid_from", "valid_to", *RATE_COLUMNS.values(), "as_of", "source")


@dataclass(frozen=True)
class Price:
    key: Key
    valid_from: str
    valid_to: str
    rates: Rates
    as_of: str
    # Where the figures were published, then the id of each correction that they passed through.
    source: tuple[str, ...]

    @classmethod
    def from_record(cls, record: Record) -> Self:
        return cls(
            Key(*(record.get(field, "") for field in Key._fields)),
            record.get("valid_from", ALWAYS),
            record.get("valid_to") or FOREVER,
            {
                rate: Decimal(record[column])
                for rate, column in RATE_COLUMNS.items()
                if record.get(column)
            },
            record["as_of"],
            tuple(record["source"].split("; ")),
        )

    def to_record(self) -> Record:
        return {
            **self.key._asdict(),
            "valid_from": self.valid_from,
            "valid_to": "" if self.valid_to == FOREVER else self.valid_to,
            **{RATE_COLUMNS[rate]: plain(value) for rate, value in self.rates.items()},
            "as_of": self.as_of,
            "source": "; ".join(self.source),
        }

    @property
    def offer(self) -> tuple[str, str, str]:
        """Rows of one offer compete for the same calls, so they change together."""
        return self.key.provider, self.key.model, self.key.service_tier


def within(prices: Iterable[Price], start: str, end: str) -> list[Price]:
    """The parts of the rows that lie between two times."""
    return [
        replace(price, valid_from=first, valid_to=last)
        for price in prices
        if (first := max(price.valid_from, start)) < (last := min(price.valid_to, end))
    ]


def in_force(prices: Iterable[Price], time: str) -> list[Price]:
    return [price for price in prices if price.valid_from <= time < price.valid_to]


def boundaries(prices: Iterable[Price]) -> list[str]:
    """Every time at which a row starts or ends, between the two open ends."""
    times = {time for price in prices for time in (price.valid_from, price.valid_to)}
    return sorted(times | {ALWAYS, FOREVER})


def grouped(prices: Iterable[Price], by: Callable[[Price], Group]) -> dict[Group, list[Price]]:
    groups = defaultdict(list)
    for price in prices:
        groups[by(price)].append(price)
    return dict(groups)


def tidy(prices: Iterable[Price]) -> list[Price]:
    """Sort the rows, and join neighbours that say the same."""
    rows: list[Price] = []
    for price in sorted(prices, key=lambda price: (price.key, price.valid_from)):
        if rows and (last := rows[-1]).key == price.key:
            if last.valid_to > price.valid_from:
                raise ValueError(f"Two prices overlap: {last} and {price}")
            if last.valid_to == price.valid_from and (
                (last.rates, last.source) == (price.rates, price.source)
            ):
                price = replace(price, valid_from=rows.pop().valid_from)
        rows.append(price)
    return rows
