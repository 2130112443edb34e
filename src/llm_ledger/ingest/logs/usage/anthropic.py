"""Anthropic's Messages usage, whose `input_tokens` leaves the cache out."""

from decimal import Decimal

from llm_ledger.ingest.logs.fields import Call, Record, count, part, parts, text, total, warn
from llm_ledger.ingest.logs.usage.terms import add_served_terms
from llm_ledger.ingest.logs.usage.totals import LIVES_DIFFER, include_parts
from llm_ledger.ingest.logs.usage.unread import known_counts, warn_of_unread

# Refusals before any output are free in every other category.
_BILLED_REFUSALS = ("bio", "frontier_llm", "reasoning_extraction")
_OUTSIDE_THE_TOTALS = ("compaction", "advisor_message")
_COUNTS = (
    r"(?:iterations\.)?(?:(?:input|output|cache_read_input|cache_creation_input)_tokens"
    r"|cache_creation\.ephemeral_(?:5m|1h)_input_tokens|output_tokens_details\.thinking_tokens)",
    r"server_tool_use\.(?:web_search|web_fetch|tool_search)_requests",
    "service_tier|inference_geo|speed",
    r"(?:prompt|completion|total)_tokens",  # other hosts repeat the counts under OpenAI's names
)
_KNOWN = known_counts(*_COUNTS)
_KNOWN_IF_CACHED = known_counts(*_COUNTS, r"(?:(?:prompt|input)_tokens_details\.)?cached_tokens")


def messages_usage(usage: Record, body: Record) -> Call:
    call = token_counts(usage)
    if "total_tokens" in usage or call["reasoning_tokens"]:
        include_parts(call, count(usage, "total_tokens"))
    warn_of_unread(call, usage, _KNOWN_IF_CACHED if call["cached_tokens"] else _KNOWN)
    if (written := call["cache_write_tokens"]) and (_writes_by_life(usage) or written) != written:
        warn(call, "assumed_usage", LIVES_DIFFER)
        call["cache_write_long_tokens"] = min(call["cache_write_long_tokens"] or 0, written)
    if "server_tool_use" in usage:
        call["web_searches"] = count(part(usage, "server_tool_use"), "web_search_requests")
    call["service_tier"] = text(usage, "service_tier")
    add_served_terms(call, usage)
    if usage.get("iterations"):
        call["extra_calls"] = extra_iterations(parts(usage, "iterations"), body)
    if body.get("stop_reason") == "refusal" and not call["output_tokens"]:
        call["status"] = "error"
        if part(body, "stop_details").get("category") in _BILLED_REFUSALS:
            warn(call, "assumed_usage", "a refusal was priced; before September 2026 it was free")
        else:
            call["charged_cost"] = Decimal(0)
    return call


def token_counts(usage: Record) -> Call:
    lives = part(usage, "cache_creation")
    long = count(lives, "ephemeral_1h_input_tokens")
    read = count(usage, "cache_read_input_tokens")
    written = count(usage, "cache_creation_input_tokens")
    if not written and any(lives.values()):
        written = _writes_by_life(usage)
    return {
        "input_tokens": total(count(usage, "input_tokens"), read, written),
        "cached_tokens": read,
        "cache_write_tokens": written,
        "cache_write_long_tokens": long,
        "output_tokens": count(usage, "output_tokens"),
        "reasoning_tokens": count(part(usage, "output_tokens_details"), "thinking_tokens"),
    }


def _writes_by_life(usage: Record) -> int | None:
    lives = part(usage, "cache_creation")
    return total(
        count(lives, "ephemeral_5m_input_tokens"), count(lives, "ephemeral_1h_input_tokens")
    )


def serving_iterations(iterations: list[Record]) -> list[Record]:
    """Those that the top-level counts are the sum of."""
    fallback = _fallback_model(iterations)
    return [
        step
        for step in iterations
        if step.get("type") not in _OUTSIDE_THE_TOTALS and not _is_declined(step, fallback)
    ]


def extra_iterations(iterations: list[Record], body: Record) -> list[Call]:
    """Compactions, advisors and declined attempts: billed, but left out of the top-level counts.

    Each is a call of its own, since it has its own model or its own prompt size.
    """
    fallback = _fallback_model(iterations)
    billed_models = [step.get("model") for step in iterations if count(step, "output_tokens")]
    if fallback:
        billed_models += [
            part(block, "from").get("model")
            for block in parts(body, "content")
            if part(block, "trigger").get("category") in _BILLED_REFUSALS
        ]
    extras = []
    for step in iterations:
        is_billed_attempt = _is_declined(step, fallback) and step["model"] in billed_models
        if is_billed_attempt or step.get("type") in _OUTSIDE_THE_TOTALS:
            extra = token_counts(step)
            if model := text(step, "model"):
                extra["model"] = model
            if step["type"] != "compaction":
                extra["service_tier"] = None  # fast mode is the serving model's alone
            extras.append(extra)
    return extras


def _fallback_model(iterations: list[Record]) -> str | None:
    last = (text(step, "model") for step in iterations if step.get("type") == "fallback_message")
    return next(last, None)


def _is_declined(step: Record, fallback: str | None) -> bool:
    is_attempt = bool(fallback) and step.get("type") == "message"
    return is_attempt and text(step, "model") not in (None, fallback)
