"""Bedrock's Converse usage and invocation counts, whose input leaves the cache out."""

from llm_ledger.ingest.logs.fields import Call, Record, count, part, parts, text, total, warn
from llm_ledger.ingest.logs.usage.totals import LIVES_DIFFER, include_parts
from llm_ledger.ingest.logs.usage.unread import known_counts, unread_count, warn_of_unread

_KNOWN = known_counts(
    r"(?:input|output|total|cacheReadInput|cacheWriteInput)Token(?:s|Count)",
    r"cacheDetails\.inputTokens|(?:input|output)(?:BodyJson|ContentType)|(?:invocation|firstByte)Latency",
)


def converse_usage(usage: Record, body: Record) -> Call:
    lives = parts(usage, "cacheDetails")
    by_life = long = None
    if lives:
        by_life = total(*(count(life, "inputTokens") for life in lives))
        long = long_writes(lives)
    read = count(usage, "cacheReadInputTokens", "cacheReadInputTokenCount")
    written = count(usage, "cacheWriteInputTokens", "cacheWriteInputTokenCount") or by_life
    call: Call = {
        "input_tokens": total(count(usage, "inputTokens", "inputTokenCount"), read, written),
        "cached_tokens": read,
        "cache_write_tokens": written,
        "cache_write_long_tokens": long and min(long, written or 0),
        "output_tokens": count(usage, "outputTokens", "outputTokenCount"),
        "service_tier": text(part(body, "serviceTier"), "type"),
    }
    if stated := count(usage, "totalTokens", "totalTokenCount"):
        include_parts(call, stated)
    warn_of_unread(call, usage, _KNOWN)
    if by_life and by_life != written:
        warn(call, "assumed_usage", LIVES_DIFFER)
    for life in lives:
        if life.get("ttl") not in ("5m", "1h") and count(life, "inputTokens"):
            warn(call, "assumed_usage", unread_count(f"cacheDetails.{text(life, 'ttl')}"))
    return call


def long_writes(lives: list[Record]) -> int | None:
    return total(*(count(life, "inputTokens") for life in lives if life.get("ttl") == "1h"))
