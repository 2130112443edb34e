"""Reads LiteLLM's price file as rows like the book's, to compare them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgspec

from llm_ledger.price_book.naming import Naming
from llm_ledger.price_book.rows import RATE_PLACES, Key, Rates

Entry = dict[str, Any]

_RATES = {
    "input_cost_per_token": "input",
    "output_cost_per_token": "output",
    "cache_read_input_token_cost": "cache_read",
    "cache_creation_input_token_cost": "cache_write",
    "cache_creation_input_token_cost_above_1hr": "cache_write_long",
    "cache_creation_input_token_cost_above_12hr": "cache_write_long",
    "input_cost_per_audio_token": "input_audio",
    "cache_read_input_audio_token_cost": "cache_read_audio",
    "output_cost_per_audio_token": "output_audio",
    "input_cost_per_image_token": "input_image",
    "cache_read_input_image_token_cost": "cache_read_image",
    "output_cost_per_image_token": "output_image",
}
_FIELD = re.compile(rf"({'|'.join(_RATES)})(?:_above_(\d+)k_tokens)?(?:_([a-z]+))?")
_UPLIFTS = {
    "regional_processing_uplift_multiplier_us": "us",
    "regional_processing_uplift_multiplier_eu": "eu",
    "regional_endpoint_uplift_multiplier": "us",
    "fedramp_uplift_multiplier": "fedramp",
}
_REGION_AND_NAME = re.compile(r"(global|us|eu|apac|us-gov|[a-z]{2}(?:-[a-z]+)+-\d)/(.*)")


def installed_file() -> Path | None:
    """Found without importing the package, which is slow and goes online."""
    spec = find_spec("litellm")
    if not spec or not spec.origin:
        return None
    return Path(spec.origin).with_name("model_prices_and_context_window_backup.json")


def read_rates(path: Path, naming: Naming, today: str) -> list[tuple[Key, Rates]]:
    """Today's rates of each entry that is priced by the token, under LiteLLM's name for it."""
    try:
        entries = msgspec.json.decode(path.read_bytes(), type=dict[str, Entry])
        found = [row for item in entries.items() for row in _rows(*item, naming, today)]
    except (OSError, ValueError, ArithmeticError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"{path} cannot be read as LiteLLM's price file: {error}") from None
    if not found:
        raise ValueError(f"{path} is not LiteLLM's price file: it has no price by the token.")
    return found


def _rows(name: str, entry: Entry, naming: Naming, today: str) -> Iterator[tuple[Key, Rates]]:
    for change in entry.get("scheduled_pricing", ()):
        if change["effective_at"][:10] <= today:
            entry = entry | change
    bands = _bands(entry)
    if "litellm_provider" not in entry or not bands.get(("", 0), {}).get("input"):
        return
    key = _key(name.lower(), entry["litellm_provider"], naming)
    if fee := entry.get("search_context_cost_per_query", {}).get("search_context_size_medium"):
        bands["", 0]["web_search"] = _scaled(fee, 1000)
    for (tier, size), rates in bands.items():
        yield key._replace(service_tier=tier, min_prompt_tokens=str(size or "")), rates
    for field in _UPLIFTS.keys() & entry.keys():
        raised = bands["", 0]["input"] * Decimal(str(entry[field]))
        yield key._replace(region=_UPLIFTS[field]), {"input": raised}


def _key(name: str, spelling: str, naming: Naming) -> Key:
    # Vertex has a provider for each family of models, such as vertex_ai-anthropic_models.
    provider = naming.provider(re.sub(r"-.*models$", "", spelling))
    prefix, _, rest = name.partition("/")
    if rest and naming.provider(prefix) == provider:
        name = rest
    if regional := _REGION_AND_NAME.fullmatch(name):
        return Key(provider, regional[2], region=regional[1])
    # LiteLLM converts the mainland's CNY list to dollars.
    return Key(provider, name, currency="CNY" if spelling == "qwen_ai_platform" else "USD")


def _bands(entry: Entry) -> dict[tuple[str, int], Rates]:
    """The rates by service tier and smallest prompt. A rate of 0 is how LiteLLM writes none."""
    bands: dict[tuple[str, int], Rates] = defaultdict(dict)
    steps = [(int(s["range"][0]), s) for s in entry.get("tiered_pricing", ()) if "range" in s]
    for step_above, fields in [(0, entry), *steps]:
        for field, cost in fields.items():
            if cost and (parts := _FIELD.fullmatch(field)):
                above = int(parts[2] or 0) * 1000 or step_above
                tier = "batch" if parts[3] == "batches" else parts[3] or ""
                bands[tier, above and above + 1][_RATES[parts[1]]] = _scaled(cost, 1_000_000)
    return bands


def _scaled(cost: float, units: int) -> Decimal:
    return round(Decimal(str(cost)) * units, RATE_PLACES)
