"""Our input includes the cache and our output the reasoning. Not every logger's does."""

from llm_ledger.ingest.logs.fields import Call, cache_tokens, warn

LIVES_DIFFER = "the cache writes of each life do not add up to all writes, which were priced"
# OpenRouter's count of reasoning can come out above the billed output that holds it.
_RECOUNTED = 1.5


def include_parts(call: Call, stated_total: int | None) -> None:
    """Add cache and reasoning tokens to their wholes, where the figures show them left out.

    Counts that contradict the total give a warning. The call needs its model and provider.
    """
    tokens_in, tokens_out = call.get("input_tokens") or 0, call.get("output_tokens") or 0
    written = call.get("cache_write_tokens") or 0
    cache = cache_tokens(call)
    reasoning = call.get("reasoning_tokens") or 0
    gap = stated_total - tokens_in - tokens_out if stated_total else 0
    if not gap and cache <= tokens_in and reasoning <= tokens_out:
        return
    # Some totals leave the cache out, or its writes.
    if gap < 0 and -gap not in (cache, written):
        warn(call, "assumed_usage", "input plus output exceeds the total, and was priced in full")
    is_tied = bool(stated_total) and not gap

    total_shows_it = gap > 0 and gap in (cache, cache + reasoning)
    if cache and (total_shows_it or cache > tokens_in):
        call["input_tokens"] = tokens_in + cache
        gap -= cache
        if not total_shows_it:
            warn(call, "assumed_usage", "cache tokens exceed the input, so they were added to it")
    if reasoning and gap == reasoning:
        call["output_tokens"] = tokens_out + reasoning
        gap = 0
    elif reasoning > tokens_out:
        gap -= _settle_reasoning(call, reasoning, tokens_out, is_tied)
    if gap > 0:
        _explain_gap(call, gap)


def _settle_reasoning(call: Call, reasoning: int, tokens_out: int, is_tied: bool) -> int:
    """Reasoning above the output was left out of it, or miscounted. Returns what was added."""
    is_close = reasoning <= tokens_out * _RECOUNTED
    is_openrouter = call.get("provider") == "openrouter"
    if is_openrouter or (is_close and is_tied):
        call["reasoning_tokens"] = tokens_out
        if not (is_openrouter and is_close):
            warn(call, "assumed_usage", "reasoning exceeds the output, and was cut down to it")
        return 0
    call["output_tokens"] = tokens_out + reasoning
    warn(call, "assumed_usage", "reasoning exceeds the output, so it was added to it")
    return reasoning


def spread_cache(call: Call) -> None:
    """Where more was read from the cache than there is text, the rest was images, then audio."""
    kinds = [(f"input_{kind}_tokens", f"cached_{kind}_tokens") for kind in ("image", "audio")]
    uncached = {cached: (call.get(seen) or 0) - (call.get(cached) or 0) for seen, cached in kinds}
    room = (call.get("input_tokens") or 0) - cache_tokens(call)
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
        warn(call, "assumed_usage", "the total exceeds input plus output; the rest is not priced")
