"""Bedrock's Converse usage and invocation counts, whose input leaves the cache out."""

from llm_ledger.usage.fields import Call, Record, count, part, parts, text, total


def converse_usage(usage: Record, body: Record) -> Call:
    read = count(usage, "cacheReadInputTokens", "cacheReadInputTokenCount")
    written = count(usage, "cacheWriteInputTokens", "cacheWriteInputTokenCount")
    long = [
        count(life, "inputTokens")
        for life in parts(usage, "cacheDetails")
        if life.get("ttl") == "1h"
    ]
    return {
        "input_tokens": total(count(usage, "inputTokens", "inputTokenCount"), read, written),
        "cached_tokens": read,
        "cache_write_tokens": written,
        "cache_write_long_tokens": total(*long),
        "output_tokens": count(usage, "outputTokens", "outputTokenCount"),
        "service_tier": text(part(body, "serviceTier"), "type"),
    }
