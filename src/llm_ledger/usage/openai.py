"""OpenAI's usage objects, and those of the providers and gateways that copy their shape."""

from decimal import Decimal

from llm_ledger.usage.fields import Call, Record, amount, count, part, parts, text, warn
from llm_ledger.usage.totals import include_parts

BYOK = "a call on your own provider key costs OpenRouter's fee plus its estimate of the provider's"
_TICKS_PER_USD = 10**10


def openai_usage(usage: Record, body: Record, model: str | None, provider: str | None) -> Call:
    """Chat Completions, Responses, Embeddings, Realtime and Images differ only in their names."""
    call = token_counts(usage)
    call["model"] = model
    include_parts(call, count(usage, "total_tokens"))
    if model and "gpt-image" in model and call.get("output_image_tokens") is None:
        call["output_image_tokens"] = call["output_tokens"]
    call["service_tier"] = text(body, "service_tier") or text(usage, "service_tier")
    call["web_searches"] = _searches(usage, body) or call.get("web_searches")
    if drawing := part(part(body, "tool_usage"), "image_gen"):
        _add_drawing(call, drawing, body)
    if "cost" in usage or "cost_in_usd_ticks" in usage:
        _add_cost(call, usage, provider)
    return call


def token_counts(usage: Record) -> Call:
    call: Call = {
        "input_tokens": count(usage, "prompt_tokens", "input_tokens"),
        "output_tokens": count(usage, "completion_tokens", "output_tokens"),
    }
    if seen := part(usage, "prompt_tokens_details", "input_tokens_details", "input_token_details"):
        call["cached_tokens"] = count(seen, "cached_tokens")
        call["cache_write_tokens"] = count(
            seen, "cache_write_tokens", "cache_creation_tokens", "cache_creation_input_tokens"
        )
        call["input_audio_tokens"] = count(seen, "audio_tokens")
        call["input_image_tokens"] = count(seen, "image_tokens")
        call["web_searches"] = count(seen, "web_search_requests")
        if lives := part(seen, "cache_write_tokens_details", "cache_creation_token_details"):
            call["cache_write_long_tokens"] = sum(
                count(lives, name) or 0
                for name in (
                    "ttl_12h_tokens",
                    "ephemeral_1h_input_tokens",
                    "ephemeral_12h_input_tokens",
                )
            )
        if cached := part(seen, "cached_tokens_details"):
            call["cached_audio_tokens"] = count(cached, "audio_tokens")
            call["cached_image_tokens"] = count(cached, "image_tokens")
        if seen.get("cache_type") == "ephemeral":  # Qwen
            call["cache_mode"] = "explicit"
    if not call.get("cached_tokens"):  # DeepSeek, Kimi, Mistral, and Claude behind a gateway
        call["cached_tokens"] = count(
            usage,
            "prompt_cache_hit_tokens",
            "cached_tokens",
            "num_cached_tokens",
            "cache_read_input_tokens",
        )
    if not call.get("cache_write_tokens"):
        call["cache_write_tokens"] = count(usage, "cache_creation_input_tokens")
    if made := part(
        usage, "completion_tokens_details", "output_tokens_details", "output_token_details"
    ):
        call["reasoning_tokens"] = count(made, "reasoning_tokens")
        call["output_audio_tokens"] = count(made, "audio_tokens")
        call["output_image_tokens"] = count(made, "image_tokens")
    return call


def _searches(usage: Record, body: Record) -> int | None:
    if tool := part(part(body, "tool_usage"), "web_search"):
        return count(tool, "num_requests")
    if tools := part(
        usage, "server_tool_use", "server_tool_use_details", "server_side_tool_usage_details"
    ):
        return count(tools, "web_search_requests", "web_search_calls")
    # Opening a page and finding in it are free. Early responses name no action.
    actions = [
        part(item, "action").get("type", "search")
        for item in parts(body, "output")
        if item.get("type") == "web_search_call" and item.get("status") != "failed"
    ]
    return actions.count("search")


def _add_drawing(call: Call, drawing: Record, body: Record) -> None:
    """The image tool runs another model, whose tokens are outside `usage`."""
    if not count(drawing, "total_tokens", "output_tokens"):
        return
    tools = [tool for tool in parts(body, "tools") if tool.get("type") == "image_generation"]
    if tools and (model := text(tools[0], "model")):
        call["extra_calls"] = [openai_usage(drawing, {}, model, None)]
    else:
        warn(call, "missing_usage", "the image tool's tokens are not priced: `tools` has no model")


def _add_cost(call: Call, usage: Record, provider: str | None) -> None:
    """A cost is booked only where the biller wrote it."""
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
