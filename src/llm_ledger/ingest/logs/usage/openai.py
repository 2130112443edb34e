"""OpenAI's usage objects, and those of the providers and gateways that copy their shape."""

from decimal import Decimal

from llm_ledger.ingest.logs.fields import Call, Record, amount, count, part, parts, text, warn
from llm_ledger.ingest.logs.usage.hosted_tools import (
    drawing_usage,
    searches,
    warn_of_unpriced_tools,
)
from llm_ledger.ingest.logs.usage.images import IMAGE, TEXT, draws, split_image_output
from llm_ledger.ingest.logs.usage.totals import include_parts
from llm_ledger.ingest.logs.usage.unread import known_counts, warn_of_unread

BYOK = "a call on your own provider key costs OpenRouter's fee plus its estimate of the provider's"
_TICKS_PER_USD = 10**10

_INPUT_DETAILS = (
    *("prompt_tokens_details", "input_tokens_details"),
    *("prompt_token_details", "input_token_details"),
)
_OUTPUT_DETAILS = (
    *("completion_tokens_details", "output_tokens_details"),
    *("completion_token_details", "output_token_details"),
)
_READS = (
    "cached_tokens",
    "prompt_cache_hit_tokens",
    "num_cached_tokens",
    "cache_read_input_tokens",
)
_WRITES = ("cache_write_tokens", "cache_creation_tokens", "cache_creation_input_tokens")
_BY_LIFE = ("cache_write_tokens_details", "cache_creation_token_details", "cache_creation")
_LONG = ("ttl_12h_tokens", "ephemeral_1h_input_tokens", "ephemeral_12h_input_tokens")
_SHORT = ("ttl_30m_tokens", "ephemeral_5m_input_tokens", "ephemeral_30m_input_tokens")

_CACHE = "|".join(
    (
        *_READS,
        *_WRITES,
        rf"(?:{'|'.join(_BY_LIFE)})\.(?:{'|'.join(_LONG + _SHORT)})",
        r"cached_tokens_details\.(?:cached_)?(?:text|audio|image)_tokens",
    )
)
_TOOLS = r"server_(?:tool_use|tool_use_details|side_tool_usage_details)"
_COUNTS = (
    r"(?:prompt|input|completion|output|total|reasoning)_tokens",
    rf"{_CACHE}|prompt_cache_miss_tokens|iterations",
    rf"(?:prompt|input)_tokens?_details\.(?:{_CACHE}|web_search_requests"
    r"|(?:text|audio|image|video|tool_use|initial_prompt)_tokens)",
    r"(?:completion|output)_tokens?_details\."
    r"(?:text|audio|image|reasoning|thinking|(?:accepted|rejected)_prediction)_tokens",
    rf"{_TOOLS}\.(?:web_search_(?:requests|calls)|(?:web_fetch|tool_search|browser_open)_requests"
    r"|tool_calls_(?:executed|requested))|num_server_side_tools_used",
)
_KNOWN = known_counts(*_COUNTS)
# A cost that the biller wrote has its tools' fees in it.
_KNOWN_IF_CHARGED = known_counts(*_COUNTS, _TOOLS, "num_sources_used|deferred_tools_details")


def openai_usage(usage: Record, body: Record, model: str | None, provider: str | None) -> Call:
    """Chat Completions, Responses, Embeddings, Realtime and Images differ only in their names."""
    call = token_counts(usage)
    call["model"] = model
    if provider == "openrouter":
        call["provider"] = provider
    include_parts(call, count(usage, "total_tokens"))
    call["service_tier"] = text(body, "service_tier") or text(usage, "service_tier")
    call["web_searches"] = searches(usage, body) or call.get("web_searches")
    add_cost(call, usage, provider)
    if draws(model):
        split_image_output(call, _kinds_of_output(call, usage, body))
    if "tool_usage" in body or "svg_usage" in body:
        _add_other_models(call, body)
    if call.get("charged_cost") is None:
        warn_of_unpriced_tools(call, body)
        warn_of_unread(call, usage, _KNOWN)
    else:
        warn_of_unread(call, usage, _KNOWN_IF_CHARGED)
    return call


def token_counts(usage: Record) -> Call:
    call: Call = {
        "input_tokens": count(usage, "prompt_tokens", "input_tokens"),
        "output_tokens": count(usage, "completion_tokens", "output_tokens"),
    }
    if seen := part(usage, *_INPUT_DETAILS):
        call["input_audio_tokens"] = count(seen, "audio_tokens")
        call["input_image_tokens"] = count(seen, "image_tokens")
        call["web_searches"] = count(seen, "web_search_requests")
        if seen.get("cache_type") == "ephemeral":  # Qwen
            call["cache_mode"] = "explicit"
        _add_cache(call, seen)
    _add_cache(call, usage)  # DeepSeek, Kimi, Mistral, and Claude behind a gateway
    if made := part(usage, *_OUTPUT_DETAILS):
        call["reasoning_tokens"] = count(made, "reasoning_tokens", "thinking_tokens")
        call["output_audio_tokens"] = count(made, "audio_tokens")
        call["output_image_tokens"] = count(made, "image_tokens")
    if "reasoning_tokens" in usage and not call.get("reasoning_tokens"):
        call["reasoning_tokens"] = count(usage, "reasoning_tokens")
    return call


def _add_cache(call: Call, counts: Record) -> None:
    """Gateways write 0 under the spellings that they do not use, so the first above 0 counts."""
    for column, names in (("cached_tokens", _READS), ("cache_write_tokens", _WRITES)):
        for name in names:
            if name in counts and not call.get(column):
                call[column] = count(counts, name)
    if (lives := part(counts, *_BY_LIFE)) and not call.get("cache_write_long_tokens"):
        call["cache_write_long_tokens"] = sum(count(lives, name) or 0 for name in _LONG)
        if not call.get("cache_write_tokens"):
            call["cache_write_tokens"] = sum(count(lives, name) or 0 for name in _LONG + _SHORT)
    if cached := part(counts, "cached_tokens_details"):
        call["cached_audio_tokens"] = count(cached, "audio_tokens", "cached_audio_tokens")
        call["cached_image_tokens"] = count(cached, "image_tokens", "cached_image_tokens")


def _kinds_of_output(call: Call, usage: Record, body: Record) -> set[str]:
    """Gateways put an image model's pictures in `images`, beside the message's text."""
    written = count(part(usage, *_OUTPUT_DETAILS), "text_tokens") or 0
    if written + (call.get("reasoning_tokens") or 0) >= (call["output_tokens"] or 0):
        return {TEXT}
    if parts(body, "data"):
        return {IMAGE}
    messages = [part(choice, "message") for choice in parts(body, "choices")]
    if not any(message.get("images") for message in messages):
        return set()  # a gateway may have put the picture into the text
    return {IMAGE, TEXT} if any(message.get("content") for message in messages) else {IMAGE}


def _add_other_models(call: Call, body: Record) -> None:
    """The image tool and the author of an SVG are other models, with tokens outside `usage`."""
    tools = [tool for tool in parts(body, "tools") if tool.get("type") == "image_generation"]
    svg = part(body, "svg_usage")
    for whose, usage, model in (
        ("the image tool's", drawing_usage(body), text(tools[0], "model") if tools else None),
        ("an SVG's", svg, text(svg, "model")),
    ):
        if usage and model:
            call.setdefault("extra_calls", []).append(openai_usage(usage, {}, model, None))
        elif usage:
            warn(call, "missing_usage", f"{whose} tokens are not priced: no model is named")


def add_cost(call: Call, usage: Record, provider: str | None) -> None:
    """A cost is booked only where the biller wrote it."""
    if "cost" not in usage and "cost_in_usd_ticks" not in usage:
        return
    if (ticks := count(usage, "cost_in_usd_ticks")) is not None:
        call["logged_cost"] = call["charged_cost"] = Decimal(ticks) / _TICKS_PER_USD
        call["provider"] = "xai"
        return
    breakdown = part(usage, "cost")  # Perplexity
    cost = amount(breakdown, "total_cost") if breakdown else amount(usage, "cost")
    call["logged_cost"] = cost
    if provider == "openrouter" and cost is not None:
        if usage.get("is_byok"):
            cost += amount(part(usage, "cost_details"), "upstream_inference_cost") or 0
            warn(call, "assumed_usage", BYOK)
        call["logged_cost"] = call["charged_cost"] = cost
