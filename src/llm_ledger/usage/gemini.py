"""Gemini's usage, whose output leaves the thoughts out. REST is camelCase, the SDK snake_case."""

import re

from llm_ledger.files.tables import normalise
from llm_ledger.usage.fields import Call, Record, count, part, parts, text, total

_TIERS = {
    "on_demand": "standard",
    "unspecified": "standard",
    "provisioned_throughput": "provisioned",
}
_TIER_PREFIX = re.compile(r"^(?:on_demand|service_tier|traffic_type)_")
_BILLED_BY_PROMPT = re.compile(r"gemini-[12]\b")
_RESOURCE = re.compile(r"(?:projects/[^/]+/locations/([^/]+)/)?(publishers/[^/]+/)?models/(.+)")


def generate_content_usage(usage: Record, body: Record, model: str | None) -> Call:
    usage = _snake_case(usage)
    thoughts = count(usage, "thoughts_token_count")
    seen = _by_modality(usage, "prompt_tokens_details", "prompt_token_details")
    cached = _by_modality(usage, "cache_tokens_details")
    made = _by_modality(usage, "candidates_tokens_details", "response_tokens_details")
    candidates = parts(body, "candidates")
    searches = _searches(candidates, model)
    from_tools = count(usage, "tool_use_prompt_token_count")
    if searches and not _used_other_tools(candidates):
        from_tools = None  # what a search retrieves is paid for by its fee
    tier = _TIER_PREFIX.sub("", (text(usage, "service_tier", "traffic_type") or "").lower())
    return {
        "input_tokens": total(count(usage, "prompt_token_count"), from_tools),
        "cached_tokens": count(usage, "cached_content_token_count"),
        "input_audio_tokens": seen.get("AUDIO"),
        "cached_audio_tokens": cached.get("AUDIO"),
        "input_image_tokens": seen.get("IMAGE"),
        "cached_image_tokens": cached.get("IMAGE"),
        "output_tokens": total(
            count(usage, "candidates_token_count", "response_token_count"), thoughts
        ),
        "reasoning_tokens": thoughts,
        "output_audio_tokens": made.get("AUDIO"),
        "output_image_tokens": made.get("IMAGE"),
        "web_searches": searches,
        "service_tier": _TIERS.get(tier, tier) or None,
    }


def interactions_usage(usage: Record, body: Record, model: str | None) -> Call:
    """The Interactions API has the same counts under other names."""
    renamed = {
        "prompt_token_count": count(usage, "total_input_tokens"),
        "cached_content_token_count": count(usage, "total_cached_tokens"),
        "tool_use_prompt_token_count": count(usage, "total_tool_use_tokens"),
        "candidates_token_count": count(usage, "total_output_tokens"),
        "thoughts_token_count": count(usage, "total_thought_tokens"),
        "prompt_tokens_details": usage.get("input_tokens_by_modality"),
        "cache_tokens_details": usage.get("cached_tokens_by_modality"),
        "candidates_tokens_details": usage.get("output_tokens_by_modality"),
        "service_tier": body.get("service_tier"),
    }
    return generate_content_usage(renamed, body, model)


def from_resource_name(model: str) -> Call:
    """The model, biller and region in `projects/…/locations/…/publishers/…/models/…`."""
    if not (match := _RESOURCE.fullmatch(model)):
        return {}
    return {"model": match[3], "provider": match[2] and "vertex_ai", "region": match[1]}


def _snake_case(record: Record) -> Record:
    return {normalise(key): value for key, value in record.items()}


def _by_modality(usage: Record, *names: str) -> dict[str, int]:
    tokens: dict[str, int] = {}
    for entry in parts(usage, *names):
        modality = str(entry.get("modality")).upper().rpartition(".")[2]
        found = count(entry, "tokenCount", "token_count", "tokens") or 0
        tokens[modality] = tokens.get(modality, 0) + found
    return tokens


def _searches(candidates: list[Record], model: str | None) -> int:
    """Gemini 2 bills a grounded prompt, later models each distinct query that is not empty."""
    queries: set[str] = set()
    for candidate in candidates:
        grounding = _snake_case(part(candidate, "groundingMetadata", "grounding_metadata"))
        if isinstance(asked := grounding.get("web_search_queries"), list):
            queries.update(str(query).strip() for query in asked if query)
    queries.discard("")
    return min(len(queries), 1) if _BILLED_BY_PROMPT.search(model or "") else len(queries)


def _used_other_tools(candidates: list[Record]) -> bool:
    return any(
        part(candidate, "urlContextMetadata", "url_context_metadata")
        or any(
            part(piece, "executableCode", "executable_code")
            for piece in parts(part(candidate, "content"), "parts")
        )
        for candidate in candidates
    )
