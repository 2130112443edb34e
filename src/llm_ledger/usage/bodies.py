"""A provider's response body as a call, whichever API gave it."""

import re
from functools import lru_cache

from llm_ledger.usage.anthropic import messages_usage
from llm_ledger.usage.converse import converse_usage
from llm_ledger.usage.fields import Call, Record, count, part, text, utc_time, warn
from llm_ledger.usage.gemini import generate_content_usage, interactions_usage
from llm_ledger.usage.openai import openai_usage
from llm_ledger.usage.providers import biller_of_body

_CACHE_COUNTS = re.compile(
    r"cache_(?:read|creation)_input_tokens|cache_creation|prompt_cache_(?:hit|miss)_tokens"
    r"|(?:num_|total_)?cached_tokens(?:_by_modality)?|cache(?:Read|Write)InputToken\w+|cacheDetails"
)


def body_call(body: Record, model: str | None = None, provider: str | None = None) -> Call:
    """`model` and `provider` are what the log around the body says, and win over it."""
    model = model or text(body, "model", "modelVersion", "model_version")
    provider = provider or biller_of_body(body)
    call = _usage(body, model, (provider or "").strip().lower())
    for name in _unknown_cache_counts(tuple(usage := part(body, "usage"))):
        if usage[name]:
            warn(call, "assumed_usage", f"`usage.{name[:40]}` is not known, and was left out")
    call["model"] = model
    call["provider"] = provider or call.get("provider")
    call["request_id"] = text(body, "id", "responseId", "response_id") or text(
        part(body, "ResponseMetadata", "$metadata"), "RequestId", "requestId"
    )
    if body.get("error") or body.get("status") == "failed":
        call["status"] = "error"
    return call


def body_time(body: Record) -> Call:
    return utc_time(body, "created", "created_at", "createTime", "create_time")


@lru_cache(maxsize=256)
def _unknown_cache_counts(names: tuple[str, ...]) -> list[str]:
    """Leaving one out can misprice a call many times over."""
    return [name for name in names if "cache" in name and not _CACHE_COUNTS.fullmatch(name)]


def _usage(body: Record, model: str | None, provider: str) -> Call:
    if usage := part(body, "usage") or part(part(body, "x_groq"), "usage"):
        if "inputTokens" in usage:
            return converse_usage(usage, body)
        if "total_input_tokens" in usage:
            return interactions_usage(usage, body, model)
        if "billed_units" in usage:  # Cohere
            return openai_usage(part(usage, "billed_units"), body, model, provider)
        if _is_messages_usage(usage, body, provider):
            return messages_usage(usage, body)
        return openai_usage(usage, body, model, provider)
    if usage := part(body, "usageMetadata", "usage_metadata"):
        return generate_content_usage(usage, body, model)
    if units := part(part(body, "meta"), "billed_units"):
        return {"input_tokens": count(units, "input_tokens")}
    return {}


def _is_messages_usage(usage: Record, body: Record, provider: str) -> bool:
    """Anthropic and OpenAI's Responses both say `input_tokens`; only OpenAI's has the cache in."""
    if body.get("type") == "message":
        return "input_tokens" in usage or "prompt_tokens" not in usage
    if "prompt_tokens" in usage or body.get("object") == "response":
        return False
    has_cache_apart = "cache_read_input_tokens" in usage or "cache_creation_input_tokens" in usage
    if "input_tokens_details" in usage:
        return has_cache_apart and provider == "anthropic"
    return has_cache_apart or provider == "anthropic"
