"""What Vercel's AI SDK keeps of a provider's own usage, in a span's `providerMetadata`."""

from llm_ledger.ingest.logs.fields import (
    NOTHING,
    Call,
    Record,
    amount,
    free_part,
    part,
    parts,
    text,
    warn,
    word,
)
from llm_ledger.ingest.logs.spans.buckets import STATED_TOTAL
from llm_ledger.ingest.logs.spans.traces import flattened
from llm_ledger.ingest.logs.usage.anthropic import messages_usage
from llm_ledger.ingest.logs.usage.converse import long_writes
from llm_ledger.ingest.logs.usage.gemini import generate_content_usage
from llm_ledger.ingest.logs.usage.openai import BYOK

PROVIDER_METADATA = "ai.response.providerMetadata"


def metadata_usage(attributes: Record) -> Record:
    """Counts that add to the span's own, such as cache writes, by their names."""
    usage: dict[str, object] = {}
    for provider, said in free_part(attributes, PROVIDER_METADATA).items():
        if isinstance(said, dict):
            usage |= {key: value for key, value in said.items() if key.endswith("Tokens")}
            if provider != "anthropic" and "input_tokens" not in part(said, "usage"):
                usage |= flattened(part(said, "usage"))
    return usage


def metadata_counts(attributes: Record, counts: Call, model: str | None) -> Call:
    """What replaces the span's own counts, and the tier, region and charge."""
    providers = free_part(attributes, PROVIDER_METADATA)
    found: Call = {}
    if not providers and "token" in word(attributes, PROVIDER_METADATA):
        warn(found, "assumed_usage", "a span's providerMetadata is cut short, with counts in it")
    if raw := part(part(providers, "anthropic"), "usage"):
        found = _anthropic(raw, counts)
    elif raw := part(google := part(providers, "google", "vertex"), "usageMetadata"):
        found = generate_content_usage(raw, {"candidates": [google]}, model) | {STATED_TOTAL: 0}
    elif raw := part(part(providers, "openrouter"), "usage"):
        found = _openrouter(raw)
    elif lives := parts(part(part(providers, "bedrock"), "usage"), "cacheDetails"):
        found = {"cache_write_long_tokens": long_writes(lives)}
    for said in filter(lambda said: isinstance(said, dict), providers.values()):
        tier = text(said, "serviceTier") or text(part(said, "serviceTier"), "type")
        found["service_tier"] = found.get("service_tier") or tier
    return {name: value for name, value in found.items() if value is not None}


def _anthropic(raw: Record, counts: Call) -> Call:
    found = messages_usage(raw, NOTHING) | {STATED_TOTAL: 0}
    if not found.get("extra_calls"):  # else the span's counts are the sum of all
        # A stream's raw usage may be that of its first event.
        found["output_tokens"] = max(found["output_tokens"] or 0, counts.get("output_tokens", 0))
    return found


def _openrouter(raw: Record) -> Call:
    found: Call = {"provider": "openrouter"}
    if (cost := amount(raw, "cost")) is not None:
        upstream = amount(part(raw, "costDetails"), "upstreamInferenceCost") or 0
        if upstream > cost:  # so the cost is the fee alone
            cost += upstream
            warn(found, "assumed_usage", BYOK)
        found["logged_cost"] = found["charged_cost"] = cost
    return found
