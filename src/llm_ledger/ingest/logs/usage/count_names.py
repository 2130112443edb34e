"""What a column or key of the generic call log counts, as far as its name shows.

`macros/table_usage.sql` has the same patterns for tables. Each is sought in a normalised name with
`_` at both ends.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

PATTERNS = {
    "setting": "_(max|min|limits?|budget|remaining|left|quota|window|per|rate|ratio|pct|percent|avg"
    "|tps|price|pricing|cost|usd|spend|savings?|saved|discount|latency|first|ids?|key|hash|version"
    "|index|estimated?|cumulative|enabled|ttl|age|status|code|level|effort|is|has|score|expires|at"
    "|size|bytes|entries|results|text|prediction|cpu|gpu|memory|mem|disk|retention|timeout|expiry"
    "|breakpoints?|points?|lookups|tier|shard|control|name|namespace|type|seed|threshold"
    "|similarity|date|throughput|steps|requested|tokenizer|business)_"
    "|^_(api_|auth_|access_|page_|user_|session_)?token_$|_usage_requests_$|_character_$|research_"
    "|_(prompt|response|completion)_character|_usage_(hour|day|week|month|year)_",
    "media": "(audio|video|speech|billed|billable).*_(ms|secs?|seconds|minutes|duration)_",
    "timing": "_(ms|s|secs?|seconds|minutes|duration|time|timestamp|ts|ttft|speed)_",
    "count": "token|_toks?_|usage|eval_count|character|_(thinking|thoughts?|reasoning|units)_"
    "|search(es|_(requests|calls|count|queries))|_images_|image_count|用量",
    "cache": "cache|缓存",
    "uncached": "_(un|non_?|no_?|not_)cached?|_cache_miss(es)?",
    "flag": "cache|缓存|thinking|reasoning",
    "events": "_(hits|misses)_",
    # Models that write no tokens.
    "no_output": "embed|rerank|moderation|voyage|(^|[-/])(bge|gte|e5)-|minilm",
    # Columns that may hold an object with counts in it.
    "holder": "usage|tokens|details|^_(raw_|api_|llm_)?(response|result|meta|metadata|extras?"
    "|stats|metrics|billing|response_metadata)_$",
}
TOTAL = ["input_tokens + output_tokens"]
# A count repeats what is read if it equals one of these. The first pattern that is found applies.
REPEATS = {
    "audio": ["input_audio_tokens", "output_audio_tokens", "cached_audio_tokens"],
    "image": ["input_image_tokens", "output_image_tokens", "cached_image_tokens"],
    "cache|缓存": [
        "cached_tokens",
        "cache_write_tokens",
        "cache_write_long_tokens",
        "cached_tokens + cache_write_tokens",
        "cache_write_tokens - cache_write_long_tokens",
    ],
    "reasoning|thinking|thought": ["reasoning_tokens"],
    "search": ["web_searches"],
    "video|tool": [],
    "prompt|input|_in_": ["input_tokens", "input_tokens - cached_tokens - cache_write_tokens"],
    "completion|output|candidates|_out_|eval": [
        "output_tokens",
        "output_tokens - reasoning_tokens",
    ],
    "total|^_(n_|num_)?(tokens?|usage)(_count|_used|_usage)?_$": TOTAL,
}
# DeepSeek's unit of caching. Other providers' are larger.
_FEWEST_CACHED_TOKENS = 64


@dataclass(frozen=True)
class CountName:
    is_cache: bool
    # Up to this, or to one for each call, it may mean yes or count look-ups. 0 if it cannot.
    most_events: int
    repeats: list[str]


def _has(kind: str, name: str) -> bool:
    return bool(re.search(PATTERNS[kind], f"_{name}_"))


@lru_cache(maxsize=4096)
def count_name(name: str) -> CountName | None:
    """None for what is no usage: a limit, a price, a latency."""
    is_timing = _has("timing", name)
    is_count = _has("media", name) or (
        not is_timing and (_has("count", name) or _has("cache", name))
    )
    if _has("setting", name) or not is_count:
        return None
    subject = re.sub(PATTERNS["uncached"], "_input", f"_{name}_")
    repeats = next((sums for words, sums in REPEATS.items() if re.search(words, subject)), [])
    most_events = _FEWEST_CACHED_TOKENS - 1 if _has("events", name) else 1
    return CountName(
        is_cache=_has("cache", subject),
        most_events=most_events if _has("flag", name) and "token" not in name else 0,
        repeats=[] if is_timing else repeats,
    )


def may_hold_counts(name: str) -> bool:
    return count_name(name) is not None or (_has("holder", name) and not _has("setting", name))
