"""Gemini's usage, whose output leaves the thoughts out. REST is camelCase, the SDK snake_case."""

import re

from llm_ledger.ingest.formats.tables import normalise
from llm_ledger.ingest.logs.fields import Call, Record, count, part, parts, text, total, warn, word
from llm_ledger.ingest.logs.usage.images import IMAGE, TEXT, draws, split_image_output
from llm_ledger.ingest.logs.usage.totals import include_parts
from llm_ledger.ingest.logs.usage.unread import known_counts, unread_count, warn_of_unread

_TIERS = {
    "on_demand": "standard",
    "unspecified": "standard",
    "provisioned_throughput": "provisioned",
}
_TIER_PREFIX = re.compile(r"^(?:on_demand|service_tier|traffic_type)_")
_BILLED_BY_PROMPT = re.compile(r"gemini-[12]\b")
_RESOURCE = re.compile(r"(?:projects/[^/]+/locations/([^/]+)/)?(publishers/[^/]+/)?models/(.+)")
_MADE = frozenset({"TEXT", "IMAGE", "AUDIO", "MODALITY_UNSPECIFIED", "NONE"})
_SEEN = _MADE | {"VIDEO", "DOCUMENT"}  # which are read at the rate of text
_KNOWN = known_counts(
    r"(?:prompt|cached_content|tool_use_prompt|candidates|response|thoughts|total)_token_count",
    r"(?:(?:prompt|cache|tool_use_prompt|candidates|response)_tokens|prompt_token)_details"
    r"\.(?:tokenCount|token_count|tokens)|_?initial_prompt_token_count",
)
_INTERACTION_COUNTS = {
    "total_input_tokens": "prompt_token_count",
    "total_cached_tokens": "cached_content_token_count",
    "total_tool_use_tokens": "tool_use_prompt_token_count",
    "total_output_tokens": "candidates_token_count",
    "total_thought_tokens": "thoughts_token_count",
    "total_reasoning_tokens": "thoughts_token_count",
    "total_tokens": "total_token_count",
}
_INTERACTION_DETAILS = {
    "input_tokens_by_modality": "prompt_tokens_details",
    "cached_tokens_by_modality": "cache_tokens_details",
    "tool_use_tokens_by_modality": "tool_use_prompt_tokens_details",
    "output_tokens_by_modality": "candidates_tokens_details",
}
_GROUNDING = "grounding_tool_count"
_KNOWN_IN_INTERACTIONS = known_counts(
    *_INTERACTION_COUNTS,
    *(rf"{name}\.tokens" for name in _INTERACTION_DETAILS),
    rf"initial_input_tokens|{_GROUNDING}\.count",
)
_OTHER_TOOLS = ("url_context_call", "code_execution_call", "file_search_call")


def generate_content_usage(usage: Record, body: Record, model: str | None) -> Call:
    usage = _snake_case(usage)
    candidates = parts(body, "candidates")
    groundings = [
        _snake_case(grounding)
        for candidate in candidates
        if (grounding := part(candidate, "groundingMetadata", "grounding_metadata"))
    ]
    queries = _queries(groundings)
    call = _counts(usage, model, queries, bool(queries) and not _used_other_tools(candidates))
    if draws(model):
        split_image_output(call, _kinds_of_output(candidates))
    warn_of_unread(call, usage, _KNOWN)
    if any(chunk.get("maps") for found in groundings for chunk in parts(found, "grounding_chunks")):
        warn(call, "missing_usage", "grounding with Google Maps is billed apart, and is not priced")
    return call


def interactions_usage(usage: Record, body: Record, model: str | None) -> Call:
    """The Interactions API has the same counts under other names."""
    renamed = {
        **{ours: count(usage, name) for name, ours in _INTERACTION_COUNTS.items() if name in usage},
        **{ours: usage.get(name) for name, ours in _INTERACTION_DETAILS.items()},
        "service_tier": body.get("service_tier"),
    }
    tools = [(word(tool, "type"), count(tool, "count")) for tool in parts(usage, _GROUNDING)]
    queries = sum(uses or 0 for tool, uses in tools if tool == "google_search")
    steps = parts(body, "steps", "outputs")
    only_searched = bool(queries) and not any(step.get("type") in _OTHER_TOOLS for step in steps)
    call = _counts(renamed, model, queries, only_searched)
    answers = [step for step in steps if step.get("type") != "user_input"]
    made = [word(piece, "type") for step in answers for piece in parts(step, "content") or [step]]
    split_image_output(call, {IMAGE, TEXT}.intersection(made))
    warn_of_unread(call, usage, _KNOWN_IN_INTERACTIONS)
    for tool, uses in tools:
        if uses and tool != "google_search":
            warn(call, "assumed_usage", unread_count(f"{_GROUNDING}.{tool}"))
    return call


def _counts(usage: Record, model: str | None, queries: int, only_searched: bool) -> Call:
    prompt = count(usage, "prompt_token_count")
    from_tools = count(usage, "tool_use_prompt_token_count")
    priced_tools = None if only_searched else from_tools  # a search's fee pays for what it finds
    output = count(usage, "candidates_token_count", "response_token_count")
    thoughts = count(usage, "thoughts_token_count")
    stated = count(usage, "total_token_count")
    # The total shows whether the thoughts are apart. Some totals leave out what tools brought.
    rest = (stated or 0) - (prompt or 0) - (output or 0)
    if rest == thoughts or rest not in (0, from_tools) or (thoughts or 0) > (output or 0):
        output = total(output, thoughts)
    if stated:
        stated += (priced_tools or 0) - (0 if rest in (0, thoughts) else from_tools or 0)
    tier = _TIER_PREFIX.sub("", (text(usage, "service_tier", "traffic_type") or "").lower())
    call: Call = {
        "model": model,
        "input_tokens": total(prompt, priced_tools),
        "cached_tokens": count(usage, "cached_content_token_count"),
        "output_tokens": output,
        "reasoning_tokens": thoughts,
        # Gemini 2 bills a grounded prompt, later models each query.
        "web_searches": min(queries, 1) if _BILLED_BY_PROMPT.search(model or "") else queries,
        "service_tier": _TIERS.get(tier, tier) or None,
    }
    include_parts(call, stated)
    _add_modalities(call, "input", usage, "prompt_tokens_details", "prompt_token_details")
    _add_modalities(call, "cached", usage, "cache_tokens_details")
    _add_modalities(call, "output", usage, "candidates_tokens_details", "response_tokens_details")
    return call


def from_resource_name(model: str) -> Call:
    """The model, biller and region in `projects/…/locations/…/publishers/…/models/…`."""
    if not (match := _RESOURCE.fullmatch(model)):
        return {}
    return {"model": match[3], "provider": match[2] and "vertex_ai", "region": match[1]}


def _snake_case(record: Record) -> Record:
    return {normalise(key): value for key, value in record.items()}


def _add_modalities(call: Call, side: str, usage: Record, *names: str) -> None:
    tokens: dict[str, int] = {}
    for entry in parts(usage, *names):
        modality = str(entry.get("modality")).upper().rpartition(".")[2]
        found = count(entry, "tokenCount", "token_count", "tokens") or 0
        tokens[modality] = tokens.get(modality, 0) + found
    if not tokens:
        return
    call[f"{side}_audio_tokens"] = tokens.get("AUDIO", 0)
    call[f"{side}_image_tokens"] = tokens.get("IMAGE", 0)
    for modality, found in tokens.items():
        if found and modality not in (_MADE if side == "output" else _SEEN):
            warn(call, "assumed_usage", unread_count(f"{names[0]}.{modality}"))


def _queries(groundings: list[Record]) -> int:
    """The distinct ones that are not empty."""
    return len(
        {
            (kind, str(query).strip())
            for grounding in groundings
            for kind in ("web_search_queries", "image_search_queries")
            if isinstance(grounding.get(kind), list)
            for query in grounding[kind]
            if query and str(query).strip()
        }
    )


def _kinds_of_output(candidates: list[Record]) -> set[str]:
    kinds = set()
    for candidate in candidates:
        for piece in parts(part(candidate, "content"), "parts"):
            if piece.get("thought"):
                continue
            if part(piece, "inlineData", "inline_data", "fileData", "file_data"):
                kinds.add(IMAGE)
            elif piece.get("text"):
                kinds.add(TEXT)
    return kinds


def _used_other_tools(candidates: list[Record]) -> bool:
    return any(
        part(candidate, "urlContextMetadata", "url_context_metadata")
        or any(
            part(piece, "executableCode", "executable_code")
            for piece in parts(part(candidate, "content"), "parts")
        )
        for candidate in candidates
    )
