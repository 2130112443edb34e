"""A provider's response body as a call, whichever API gave it."""

from functools import lru_cache

from llm_ledger.ingest.logs.fields import Call, Record, part, text, utc_time, warn
from llm_ledger.ingest.logs.responses.events import USAGES
from llm_ledger.ingest.logs.usage.anthropic import messages_usage
from llm_ledger.ingest.logs.usage.converse import converse_usage
from llm_ledger.ingest.logs.usage.gemini import generate_content_usage, interactions_usage
from llm_ledger.ingest.logs.usage.openai import add_cost, openai_usage
from llm_ledger.ingest.logs.usage.providers import biller_of_body, response_id
from llm_ledger.ingest.logs.usage.unread import known_counts, warn_of_unread

_KNOWN_BESIDE = known_counts(r"svg_usage|tool_usage\.(?:image_gen|web_search\.num_requests)")
# Cohere bills its `billed_units`, whatever the model read.
_KNOWN_IN_COHERE = known_counts("billed_units|tokens|cached_tokens|api_version")
_ANSWERS = frozenset({"choices", "content", "output", "stop_reason"})


def body_call(body: Record, model: str | None = None, provider: str | None = None) -> Call:
    """`model` and `provider` are what the log around the body says, and win over it."""
    model = model or body_model(body)
    provider = provider or biller_of_body(body)
    call = _usage(body, model, (provider or "").strip().lower())
    if names := _other_usage(tuple(body)):
        beside = {name: body[name] for name in names if isinstance(body[name], dict | list)}
        warn_of_unread(call, beside, _KNOWN_BESIDE)
    call["model"] = model
    call["provider"] = provider or call.get("provider")
    call["request_id"] = body_id(body)
    if not call["request_id"] and (sdk := part(body, "ResponseMetadata", "$metadata")):
        call |= {"request_id": text(sdk, "RequestId", "requestId"), "is_logger_id": True}
    if body.get("error") or body.get("status") == "failed":
        call["status"] = "error"
    return call


def warn_of_half_usage(call: Call, body: Record) -> None:
    """An embedding has no output, and Gemini leaves out a count of 0."""
    if call.get("input_tokens") is None:
        if call.get("output_tokens"):
            warn(call, "assumed_usage", "a usage has no count of input, which was taken as 0")
    elif call.get("output_tokens") is None and not _ANSWERS.isdisjoint(body):
        warn(call, "assumed_usage", "a usage has no count of output, which was taken as 0")


def body_id(body: Record) -> str | None:
    return response_id(text(body, "id", "responseId", "response_id"))


def body_model(body: Record) -> str | None:
    return text(body, "model", "modelVersion", "model_version")


def body_time(body: Record) -> Call:
    return utc_time(body, "created", "created_at", "createTime", "create_time")


@lru_cache(maxsize=256)
def _other_usage(names: tuple[str, ...]) -> list[str]:
    return [name for name in names if "usage" in name.lower() and name not in USAGES]


def _usage(body: Record, model: str | None, provider: str) -> Call:
    if usage := part(body, "usage") or part(part(body, "x_groq"), "usage"):
        if "inputTokens" in usage:
            return converse_usage(usage, body)
        if "total_input_tokens" in usage:
            return interactions_usage(usage, body, model)
        if "billed_units" in usage:
            return _cohere_usage(usage, body, model)
        if _is_messages_usage(usage, body, provider):
            call = messages_usage(usage, body)
            add_cost(call, usage, provider)
            return call
        return openai_usage(usage, body, model, provider)
    if usage := part(body, "usageMetadata", "usage_metadata"):
        return generate_content_usage(usage, body, model)
    if part(meta := part(body, "meta"), "billed_units"):
        return _cohere_usage(meta, body, model)
    return {}


def _cohere_usage(usage: Record, body: Record, model: str | None) -> Call:
    call = openai_usage(part(usage, "billed_units"), body, model, None)
    warn_of_unread(call, usage, _KNOWN_IN_COHERE)
    return call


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
