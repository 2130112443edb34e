"""Lists the exact names under which logs and bills give the book's models and providers.

genai-prices matches by prefix and pattern. We propose whole names and let it say which model
each one is, so that a name nobody proposed stays unpriced.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from itertools import product

from genai_prices.types import ClauseAnd, ClauseOr, ClauseRegex, MatchLogic, Provider

from llm_ledger.price_book.naming import Naming
from llm_ledger.price_book.rows import Price
from llm_ledger.price_book.seeds import Record
from llm_ledger.price_book.upstream import UPSTREAM

MODEL_COLUMNS = ("alias", "provider", "model", "region", "is_default", "as_of", "source")
PROVIDER_COLUMNS = ("alias", "provider", "as_of", "source")

_OURS = "corrections.toml"
_BEDROCK_REGIONS = ("us", "eu", "apac", "au", "ca", "in", "jp")
_BEDROCK_PREFIX = re.compile(rf"({'|'.join(_BEDROCK_REGIONS)}|us-gov|global)\.")
# The start of a longer name, and no name itself.
_FRAGMENT = re.compile(r"/.*|.*([-@:]|-20\d\d|flash-0|gpt-4-0)")
# A provider, a name that it accepts, the book's model, and who says so.
Link = tuple[str, str, str, str]


def provider_aliases(naming: Naming) -> list[Record]:
    return [
        {"alias": alias, "provider": provider, "as_of": naming.as_of, "source": _OURS}
        for provider, aliases in sorted(naming.providers.items())
        for alias in sorted(aliases)
    ]


def model_aliases(
    providers: Sequence[Provider], naming: Naming, prices: list[Price], earlier: list[Record]
) -> list[Record]:
    priced = {(price.key.provider, price.key.model) for price in prices}
    links = [
        *((provider, model, model, _OURS) for provider, model in priced),
        *(
            (provider, alias, model, _OURS)
            for provider, aliases in naming.aliases.items()
            for alias, model in aliases.items()
        ),
        *(link for provider in providers for link in _resolved(provider, providers, naming)),
    ]
    links += [spelled for link in links for spelled in _respelled(link)]
    links += [link for price in prices for link in _inference_profiles(price)]
    # A name that upstream has forgotten is still in the logs of its time.
    links += [(row["provider"], row["alias"], row["model"], row["source"]) for row in earlier]

    refused = re.compile("|".join(naming.refused))
    first: dict[tuple[str, str], Record] = {}
    for provider, alias, model, source in links:
        if (provider, model) in priced and not refused.fullmatch(alias):
            prefix = _BEDROCK_PREFIX.match(alias) if provider == "bedrock" else None
            record = {
                "alias": alias,
                "provider": provider,
                "model": model,
                "region": prefix[1] if prefix else "",
                "is_default": str(naming.is_maker(provider, alias)).lower(),
                "as_of": naming.as_of,
                "source": source,
            }
            first.setdefault((provider, alias), record)
    # A provider's own name for a model needs a row only to be the default.
    needed = [r for r in first.values() if r["alias"] != r["model"] or r["is_default"] == "true"]
    return sorted(needed, key=lambda row: (row["provider"], row["model"], row["alias"]))


def _inference_profiles(price: Price) -> Iterator[Link]:
    """The ids under which Bedrock sells a row's model across the regions of a geography."""
    provider, model, _, region, *_ = price.key
    if provider == "bedrock" and not model.startswith("global."):
        # Claude has one price in every geography.
        everywhere = _BEDROCK_REGIONS if model.startswith("anthropic.") else ("us",)
        for prefix in (region,) if region else everywhere:
            if prefix in (*_BEDROCK_REGIONS, "us-gov"):
                yield provider, f"{prefix}.{model}", model, _OURS


def _resolved(provider: Provider, providers: Sequence[Provider], naming: Naming) -> Iterator[Link]:
    """A cloud takes a maker's names too. The maker's reading comes first, as the more exact."""
    makers = [each for each in providers if each.id in (provider.fallback_model_providers or ())]
    for owner in (*makers, provider):
        for name, reader in product(sorted(set(_proposed(owner, naming))), (owner, provider)):
            if model := reader.find_model(name):
                for seller in naming.sellers(provider.id, model.id):
                    named_by = seller if reader is provider else naming.provider(reader.id)
                    yield seller, name, naming.model(named_by, model.id), UPSTREAM


def _proposed(provider: Provider, naming: Naming) -> Iterator[str]:
    yield from naming.snapshots.get(provider.id, ())
    for model in provider.models:
        if provider.id != "aws":
            names = (model.id.lower(), *_literals(model.match))
            yield from (name for name in names if not _FRAGMENT.fullmatch(name))
        elif not model.id.startswith("global."):
            # Upstream prices other regions apart only for the models that it calls regional.
            regions = _BEDROCK_REGIONS if model.id.startswith("regional.") else ("us",)
            name = naming.model("bedrock", model.id)
            yield from (f"{region}.{name}" for region in regions)
            if claude := re.fullmatch(r"anthropic\.(.*?)(-v\d(:0)?)?", name):
                yield claude[1]  # As the body of a response gives it.


def _literals(clause: MatchLogic) -> Iterator[str]:
    if isinstance(clause, ClauseOr | ClauseAnd):
        for part in clause.or_ if isinstance(clause, ClauseOr) else clause.and_:
            yield from _literals(part)
    elif not isinstance(clause, ClauseRegex):
        yield astuple(clause)[0].lower()


def _respelled(link: Link) -> Iterator[Link]:
    """The spellings that a provider's own APIs and bills make of a name."""
    provider, name, model, source = link
    spellings = []
    if provider == "google":
        spellings = [f"models/{name}"]
    elif provider == "vertex" and (dated := re.fullmatch(r"(claude-.*)-(\d{8})", name)):
        spellings = [f"{dated[1]}@{dated[2]}"]
    elif provider == "vertex" and name == model and name.startswith("claude-"):
        spellings = [f"{name}@default"]
    elif provider == "anthropic" and name == model:
        dotted = re.sub(r"(?<=\d)-(?=\d)", ".", name)
        spellings = [dotted, dotted.replace("-", " ")]
    elif provider == "doubao" and name == model:
        spellings = [name.replace(".", "-")]
    return ((provider, spelling, model, source) for spelling in spellings)
