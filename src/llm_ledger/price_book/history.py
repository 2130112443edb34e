"""Keeps the past of the book when upstream overwrites a price or forgets a model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from llm_ledger.price_book.corrections import Backdate, Correction, Hold, Set
from llm_ledger.price_book.rows import FOREVER, Price, boundaries, grouped, tidy, within
from llm_ledger.price_book.upstream import UPSTREAM

# Well inside the 90 days after which a price is stale, yet rare enough to keep diffs small.
_RECHECK_AFTER = timedelta(days=30)


def earlier_upstream(book: list[Price], corrections: Sequence[Correction]) -> Iterator[Price]:
    """The book's rows as upstream gave them. Copies are left out, to be made anew."""
    in_place = {each.id: each for each in corrections if isinstance(each, Backdate | Hold | Set)}
    for price in book:
        origin, *ids = price.source
        if origin == UPSTREAM and all(id in in_place and in_place[id].selects(price) for id in ids):
            rates, backdated = price.rates, []
            for correction in (in_place[id] for id in reversed(ids)):
                if isinstance(correction, Set):
                    rates = correction.unfilled(rates)
                elif isinstance(correction, Backdate):
                    backdated.append(correction.id)  # The only kind that is not applied again.
            yield replace(price, rates=rates, source=(origin, *backdated))


def keep_past(earlier: list[Price], latest: list[Price], today: str) -> list[Price]:
    """A change takes effect on the date that upstream gives it or, with none, today."""
    old, new = (grouped(prices, lambda price: price.offer) for prices in (earlier, latest))
    prices = [price for offer in old.keys() - new.keys() for price in old[offer]]
    for offer, rows in new.items():
        known = old.get(offer, [])
        for start, end in pairwise(sorted({today, *boundaries(known + rows)})):
            stated_on = max(time for time in boundaries(rows) if time <= start)
            is_settled = end <= today and stated_on in boundaries(known)
            prices += (is_settled and within(known, start, end)) or within(rows, start, end)
    return tidy(prices)


def keep_as_of(book: list[Price], prices: list[Price]) -> list[Price]:
    """Leave the date on an unchanged row alone, until an open row's needs renewing."""
    old = {(price.key, price.valid_from): price for price in book}

    def dated(price: Price) -> Price:
        before = old.get((price.key, price.valid_from))
        if not before or before.rates != price.rates or price.source[0] != UPSTREAM:
            return price
        age = date.fromisoformat(price.as_of) - date.fromisoformat(before.as_of)
        is_due = price.valid_to == FOREVER and age > _RECHECK_AFTER
        return price if is_due else replace(price, as_of=before.as_of)

    return [dated(price) for price in prices]
