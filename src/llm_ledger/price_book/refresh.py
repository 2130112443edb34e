"""Rewrites the five seeds of the price book."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from pathlib import Path

from genai_prices.data import providers as installed_providers
from genai_prices.types import Provider

from llm_ledger.price_book import aliases, changes, fx, rows
from llm_ledger.price_book.corrections import Backdate, Corrections, load_corrections, read_table
from llm_ledger.price_book.history import earlier_upstream, keep_as_of, keep_past
from llm_ledger.price_book.rows import Price, tidy
from llm_ledger.price_book.seeds import Record, read_seed, write_seed
from llm_ledger.price_book.upstream import UPSTREAM, last_checked, upstream_prices

_SEEDS = {
    "llm_list_prices": rows.COLUMNS,
    "llm_model_aliases": aliases.MODEL_COLUMNS,
    "llm_provider_aliases": aliases.PROVIDER_COLUMNS,
    "llm_peak_windows": (
        *("provider", "time_band", "valid_from", "valid_to"),
        *("weekdays", "starts_at", "ends_at", "as_of", "source"),
    ),
    "llm_fx_rates": fx.COLUMNS,
}


def refresh(
    seeds_dir: Path,
    providers: Sequence[Provider] = installed_providers,
    today: date | None = None,
) -> str:
    """Update the book in `seeds_dir`, and return what changed."""
    day = (today or datetime.now(UTC).date()).isoformat()
    corrections = load_corrections()
    old = {seed: read_seed(seeds_dir / f"{seed}.csv") for seed in _SEEDS}

    book = [Price.from_record(record) for record in old["llm_list_prices"]]
    prices = _list_prices(book, providers, corrections, day)
    new = {
        "llm_list_prices": [price.to_record() for price in prices],
        "llm_model_aliases": aliases.model_aliases(
            providers, corrections.names, prices, old["llm_model_aliases"]
        ),
        "llm_provider_aliases": aliases.provider_aliases(corrections.names),
        "llm_peak_windows": _peak_windows(corrections),
        "llm_fx_rates": fx.fx_rates(old["llm_fx_rates"]),
    }
    found = [
        *changes.price_changes(book, prices, day),
        *changes.alias_changes(old["llm_model_aliases"], new["llm_model_aliases"]),
        *changes.alias_changes(old["llm_provider_aliases"], new["llm_provider_aliases"]),
        *changes.window_changes(old["llm_peak_windows"], new["llm_peak_windows"], day),
        *changes.fx_changes(old["llm_fx_rates"], new["llm_fx_rates"], day),
    ]
    for seed, columns in _SEEDS.items():
        write_seed(seeds_dir / f"{seed}.csv", columns, new[seed])
    return changes.report(found)


def _list_prices(
    book: list[Price], providers: Sequence[Provider], corrections: Corrections, today: str
) -> list[Price]:
    checked = last_checked(providers)
    if any(price.source[0] == UPSTREAM and price.as_of > checked for price in book):
        raise ValueError(
            f"The installed genai-prices was last checked on {checked}, before the prices in the "
            "book. Run `pip install --upgrade genai-prices`."
        )
    prices = upstream_prices(providers, corrections.names)
    # Dates are put right first, or the day of a check would pass for the day of a change.
    for correction in corrections.correction:
        if isinstance(correction, Backdate):
            prices = tidy(correction.apply(prices))
    prices = keep_past(list(earlier_upstream(book, corrections.correction)), prices, today)
    for correction in corrections.correction:
        if not isinstance(correction, Backdate):
            prices = correction.apply(prices)
    return keep_as_of(book, tidy(prices))


def _peak_windows(corrections: Corrections) -> list[Record]:
    blank = dict.fromkeys(_SEEDS["llm_peak_windows"], "")
    return [
        blank | line | {"provider": each.provider, "as_of": each.as_of, "source": each.source}
        for each in corrections.windows
        for line in read_table(each.table)
    ]
