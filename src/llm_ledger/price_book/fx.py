"""One exchange rate a month: the ECB's last reference rate before the month begins."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from currency_converter import CurrencyConverter, RateNotFoundError

from llm_ledger.price_book.seeds import Record, plain

COLUMNS = ("currency", "per_eur", "valid_from", "valid_to", "as_of", "source")

_FIRST_MONTH = date(2020, 1, 1)
_LONGEST_CLOSURE_DAYS = 7


def fx_rates(earlier: list[Record]) -> list[Record]:
    ecb = CurrencyConverter(decimal=True)
    newest: date = ecb.bounds["USD"].last_date
    if any(row["as_of"] > newest.isoformat() for row in earlier):
        raise ValueError(
            f"The installed CurrencyConverter ends on {newest}, before the rates in the book. "
            "Run `pip install --upgrade CurrencyConverter`."
        )
    return [
        row
        for currency in sorted(ecb.currencies - {"EUR"})
        for row in _months(ecb, currency, newest)
    ]


def _months(ecb: CurrencyConverter, currency: str, newest: date) -> Iterator[Record]:
    month, last_month = _FIRST_MONTH, _month_after(newest)
    while month <= last_month:
        eve = min(month - timedelta(days=1), newest)
        for day in (eve - timedelta(days=back) for back in range(_LONGEST_CLOSURE_DAYS)):
            with suppress(RateNotFoundError):
                yield {
                    "currency": currency,
                    "per_eur": plain(ecb.convert(1, "EUR", currency, day)),
                    "valid_from": month.isoformat(),
                    "valid_to": "" if month == last_month else _month_after(month).isoformat(),
                    "as_of": day.isoformat(),
                    "source": "ECB",
                }
                break
        month = _month_after(month)


def _month_after(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)
