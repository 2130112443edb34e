"""Usage as tracers keep it: a flat set of counts, under whatever names the emitter chose."""

import re
from functools import lru_cache

from llm_ledger.ingest.formats.tables import normalise
from llm_ledger.ingest.logs.fields import Call, Record, count, total

SHORT_WRITES, STATED_TOTAL = "short_writes", "stated_total"

_IN = r"(?:(?:input|prompt)(?:_tokens?)?(?:_details)?_|details_)?"
_OUT = r"(?:(?:output|completion)(?:_tokens?)?(?:_details)?_|details_)?"
_TOKENS = r"(?:_input|_output)?(?:_tokens?(?:_count)?)?"
_READ = r"(?:cache_read|cached_read|cached|cached_content|cache_hit)"
_WRITE = r"cache_(?:write|creation)"
_LIFE = rf"(?:{_WRITE}_(?:token_details_)?|ephemeral_)+"
# LangChain puts the tier's name before each detail, as in `input_priority_cache_read`.
_TIER = re.compile(r"(?<=_)(priority|flex|fast|ultrafast|scale)(?:_(?=cache|reasoning|audio)|$)")


def _by_medium(medium: str) -> dict[str, str]:
    return {
        f"cached_{medium}_tokens": (
            rf"{_IN}(?:{medium}_{_READ}|cache_{medium}_read|{medium}_cache"
            rf"|(?:{_READ}|cache){_TOKENS}(?:_details)?_{medium}){_TOKENS}"
        ),
        f"input_{medium}_tokens": (
            rf"{_IN}(?:input|prompt)(?:_tokens?)?(?:_details)?_{medium}{_TOKENS}"
            rf"|{_IN}{medium}_(?:input|prompt){_TOKENS}"
        ),
        f"output_{medium}_tokens": (
            rf"{_OUT}(?:output|completion|candidates)(?:_tokens?)?(?:_details)?_{medium}{_TOKENS}"
            rf"|{_OUT}{medium}_(?:output|completion|candidates){_TOKENS}"
        ),
    }


_NAMES = {
    "input_tokens": r"(?:total_)?(?:input|prompt)(?:_tokens?(?:_count)?)?",
    "output_tokens": r"(?:total_)?(?:output|completion|candidates)(?:_tokens?(?:_count)?)?",
    STATED_TOTAL: r"total(?:_tokens?(?:_count)?)?",
    "cached_tokens": rf"{_IN}(?:{_READ}|cached_prompt){_TOKENS}",
    "cache_write_tokens": rf"{_IN}{_WRITE}{_TOKENS}",
    SHORT_WRITES: rf"{_IN}{_LIFE}(?:5m|30m){_TOKENS}",
    "cache_write_long_tokens": rf"{_IN}{_LIFE}(?:1h|12h){_TOKENS}",
    "reasoning_tokens": rf"{_OUT}(?:reasoning|thoughts|thinking){_TOKENS}",
    **_by_medium("audio"),
    **_by_medium("image"),
    "web_searches": (
        rf"{_IN}(?:server_tool_use_|server_side_tool_usage_details_)?"
        r"web_search_(?:queries|requests|calls)|grounding_queries"
    ),
}


@lru_cache(maxsize=4096)
def bucket_of(key: str) -> str | None:
    """The count that a usage key stands for. `input_priority`, the uncached rest, is none."""
    name = _TIER.sub("", normalise(key))
    return next((bucket for bucket, names in _NAMES.items() if re.fullmatch(names, name)), None)


@lru_cache(maxsize=4096)
def tier_of(key: str) -> str | None:
    """The service tier that a usage key is named after."""
    return found[1] if (found := _TIER.search(normalise(key))) else None


def bucket_counts(usage: Record) -> Call:
    """The known counts as they were sent. Old and new names of one are never added."""
    counts: Call = {}
    for key in usage:
        if (bucket := bucket_of(key)) and (found := count(usage, key)) is not None:
            counts[bucket] = max(found, counts.get(bucket, 0))
    by_life = total(counts.pop(SHORT_WRITES, None), counts.get("cache_write_long_tokens"))
    if by_life:
        counts["cache_write_tokens"] = max(by_life, counts.get("cache_write_tokens", 0))
    return counts
