"""Our input includes the cache and our output the reasoning. Not every logger's does."""

from llm_ledger.usage.fields import Call, warn


def include_parts(call: Call, stated_total: int | None) -> None:
    """Add cache and reasoning tokens to their wholes, where the figures show them left out."""
    tokens_in, tokens_out = call.get("input_tokens") or 0, call.get("output_tokens") or 0
    cache = (call.get("cached_tokens") or 0) + (call.get("cache_write_tokens") or 0)
    reasoning = call.get("reasoning_tokens") or 0
    gap = (stated_total or 0) - tokens_in - tokens_out
    if gap <= 0 and cache <= tokens_in and reasoning <= tokens_out:
        return

    total_shows_it = gap > 0 and gap in (cache, cache + reasoning)
    if cache and (total_shows_it or cache > tokens_in):
        call["input_tokens"] = tokens_in + cache
        gap -= cache
        if not total_shows_it:
            warn(call, "assumed_usage", "cache tokens exceed the input, so they were added to it")
    if reasoning and (gap == reasoning or reasoning > tokens_out):
        call["output_tokens"] = tokens_out + reasoning
        if gap != reasoning:
            warn(call, "assumed_usage", "reasoning exceeds the output, so it was added to it")
        gap -= reasoning
    if gap > 0:
        _explain_gap(call, gap)


def spread_cache(call: Call) -> None:
    """Where more was read from the cache than there is text, the rest was images, then audio."""
    kinds = [(f"input_{kind}_tokens", f"cached_{kind}_tokens") for kind in ("image", "audio")]
    uncached = {cached: (call.get(seen) or 0) - (call.get(cached) or 0) for seen, cached in kinds}
    room = (
        (call.get("input_tokens") or 0)
        - call["cached_tokens"]
        - (call.get("cache_write_tokens") or 0)
    )
    excess = sum(uncached.values()) - room
    for cached, tokens in uncached.items():
        if (moved := min(excess, tokens)) > 0:
            call[cached] = (call.get(cached) or 0) + moved
            excess -= moved


def _explain_gap(call: Call, gap: int) -> None:
    model = (call.get("model") or "").lower()
    if "embed" in model and not call.get("input_tokens"):
        call["input_tokens"] = gap
    elif "gemini" in model and call.get("output_tokens") and not call.get("reasoning_tokens"):
        call["output_tokens"] += gap
        call["reasoning_tokens"] = gap
        warn(call, "assumed_usage", "Gemini's total beyond input and output was taken as thinking")
    else:
        warn(call, "missing_usage", "the total exceeds input plus output; the rest is not priced")
