"""Says what a refresh changed, and which changes reach calls that were already made."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from llm_ledger.price_book.rows import (
    FOREVER,
    RATE_COLUMNS,
    Key,
    Price,
    Rates,
    boundaries,
    grouped,
    in_force,
    within,
)
from llm_ledger.price_book.seeds import Record, plain


class Change(NamedTuple):
    text: str
    is_past: bool = False


def report(changes: list[Change]) -> str:
    if not changes:
        return "No price, name, window or exchange rate changed."
    sections = {
        "Changes:": [change.text for change in changes if not change.is_past],
        "Changes to PAST periods, which reprice earlier calls:": [
            change.text for change in changes if change.is_past
        ],
    }
    return "\n\n".join("\n  ".join([title, *lines]) for title, lines in sections.items() if lines)


def price_changes(old: list[Price], new: list[Price], today: str) -> Iterator[Change]:
    old_offers = grouped(old, lambda price: price.offer)
    for offer in sorted({price.offer for price in new} - old_offers.keys()):
        yield Change(f"{' '.join(offer).strip()}: new")
    before, after = (grouped(prices, lambda price: price.key) for prices in (old, new))
    for key in sorted(before.keys() | after.keys()):
        was, now = before.get(key, []), after.get(key, [])
        # A new size band or region takes calls from the offer's other rows.
        rivals = old_offers.get((was or now)[0].offer)
        if not rivals or was == now:
            continue
        for start, end in pairwise(boundaries(was + now)):
            if difference := _difference(_rates_at(was, start), _rates_at(now, start)):
                text = f"{_label(key)} {_period(start, end)}: {difference}"
                yield Change(text, is_past=bool(within(rivals, start, min(end, today))))


def alias_changes(old: list[Record], new: list[Record]) -> Iterator[Change]:
    before, after = (
        {f"{row['provider']} name {row['alias']}": row.get("model", "it") for row in rows}
        for rows in (old, new)
    )
    for name in sorted(before.keys() | after.keys()):
        if name not in before:
            yield Change(f"{name}: new")
        elif name not in after:
            yield Change(f"{name}: removed", is_past=True)
        elif before[name] != after[name]:
            yield Change(f"{name}: {before[name]} -> {after[name]}", is_past=True)


def fx_changes(old: list[Record], new: list[Record], today: str) -> Iterator[Change]:
    before = {(row["currency"], row["valid_from"]): row["per_eur"] for row in old}
    months: dict[str, list[str]] = {}
    for row in new:
        if before.get((row["currency"], row["valid_from"])) != row["per_eur"]:
            months.setdefault(row["valid_from"], []).append(row["currency"])
    for month, currencies in sorted(months.items()):
        # A month that had no row of its own was converted at the newest rate.
        is_past = bool(old) and month < today
        yield Change(f"exchange rates from {month}: {' '.join(currencies)}", is_past)


def window_changes(old: list[Record], new: list[Record], today: str) -> Iterator[Change]:
    fields = ("provider", "time_band", "valid_from", "valid_to", "weekdays", "starts_at", "ends_at")
    before, after = ({tuple(row[field] for field in fields) for row in rows} for rows in (old, new))
    for window in sorted(before ^ after):
        provider, band, start, end, *hours = window
        parts = (provider, band, "window", _period(start, end or FOREVER), *hours)
        text = f"{' '.join(filter(None, parts))}: {'new' if window in after else 'removed'}"
        yield Change(text, is_past=bool(old) and start < today)


def _rates_at(prices: list[Price], time: str) -> Rates:
    return next((price.rates for price in in_force(prices, time)), {})


def _difference(was: Rates, now: Rates) -> str:
    def shown(rates: Rates, rate: str) -> str:
        return plain(rates[rate]) if rate in rates else "none"

    return ", ".join(
        f"{rate} {shown(was, rate)} -> {shown(now, rate)}"
        for rate in RATE_COLUMNS
        if was.get(rate) != now.get(rate)
    )


def _label(key: Key) -> str:
    provider, model, *conditions, currency = key
    named = zip(Key._fields[2:-1], conditions, strict=True)
    return " ".join([provider, model, *(f"{f}={value}" for f, value in named if value), currency])


def _period(start: str, end: str) -> str:
    ends = [f"from {start}" if start else "", f"until {end}" if end != FOREVER else ""]
    return " ".join(filter(None, ends)) or "at all times"
