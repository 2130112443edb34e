"""Langfuse's usage, in which each token is meant to be in one bucket alone."""

import re
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from llm_ledger.ingest.formats.tables import normalise
from llm_ledger.ingest.logs.fields import Call, Record, count, warn
from llm_ledger.ingest.logs.spans.buckets import STATED_TOTAL, bucket_counts, bucket_of, tier_of
from llm_ledger.ingest.logs.usage.totals import include_parts
from llm_ledger.ingest.logs.usage.unread import note_unread

# SDKs and tracers send these as they are, inside their wholes.
_INSIDE = re.compile(r"details|^cached_?[cC]ontent|^prompt_cache_|^(?:cache_\w+|reasoning)\.")
# Tracers send these inside the input, and people beside it.
_EITHER_WAY = re.compile(r"cache_(?:read|write)_tokens")
_OTHER_UNITS = re.compile(
    r"second|minute|_ms$|char|byte|page|images|request|quer|cost|(?<!n)_count"
)
# Parts at the price of their whole, and figures that are not usage.
_PLAIN = re.compile(
    r".*(?:text|video|document|prediction|tool_?use(?:_prompt)?|cache_miss|no_?cache|uncached)"
    r"(?:_input)?(?:_tokens?(?:_count)?)?"
    r"|\w+_modality_[135]|.*_time|.*latency.*|(?:\w+_)?cost(?:_details)?",
    re.I,
)
_CACHED_TEXT = "input_cached_text_tokens"
_VERTEX_MEDIA = {"2": "image", "4": "audio"}
_WRITES_BY_LIFE = ("input_cache_creation_5m", "input_cache_creation_1h")
_MEDIA_IN = ("input_audio_tokens", "input_image_tokens")
_MEDIA_OUT = ("output_audio_tokens", "output_image_tokens")


class _Keys(NamedTuple):
    renamed: dict[str, str]
    inside: set[str]
    # Tokens that Langfuse took out of `input` or `output`, and that we have no count for.
    more_in: list[str]
    more_out: list[str]
    cached_media: list[str]
    unread: list[str]
    tier: str | None
    is_in_doubt: bool


def add_disjoint_usage(
    call: Call, usage: Record, traced_input: int | None = None, *, holds_writes: bool = False
) -> None:
    """`traced_input` is the input of the span that Langfuse made `usage` from, if it is known.

    `holds_writes` says that the client is one that leaves cache writes in its input.
    """
    keys = _sorted_out(tuple(usage))
    if keys.renamed:
        usage = {keys.renamed.get(key, key): value for key, value in usage.items()}
    if keys.unread:
        note_unread(call, {key: usage[key] for key in keys.unread})
    counts = _counts(usage)
    apart = (
        _counts({key: usage[key] for key in usage.keys() - keys.inside}) if keys.inside else counts
    )
    beside = {
        "read": apart.get("cached_tokens", 0),
        "written": apart.get("cache_write_tokens", 0),
        "other_in": _sum(apart, _MEDIA_IN) + _sum(usage, keys.more_in),
        "reasoning": apart.get("reasoning_tokens", 0),
        "other_out": _sum(apart, _MEDIA_OUT) + _sum(usage, keys.more_out),
    }
    if not any(counts.values()) and not any(beside.values()):
        return  # Langfuse writes 0 for usage that it never saw
    call |= counts
    tokens_in, tokens_out = counts.get("input_tokens", 0), counts.get("output_tokens", 0)
    stated = counts.get(STATED_TOTAL)
    if keys.tier:
        call["service_tier"] = keys.tier
    if f"input_{keys.tier}" in usage:
        # LangChain's count for the tier is all but the cache reads, or all but the reasoning.
        # Langfuse takes it out of `input` and `output` on some tiers, and not on others.
        call["input_tokens"] = _sum(usage, [f"input_{keys.tier}"]) + beside["read"]
        call["output_tokens"] = max(
            _sum(usage, [f"output_{keys.tier}"]) + beside["reasoning"], tokens_out
        )
        include_parts(call, None if _adds_every_key(usage, stated) else stated)
        return

    cache = beside["read"] + beside["written"]
    is_settled = False
    if stated and (gap := stated - tokens_in - tokens_out) != sum(beside.values()):
        # A client sent overlapping buckets. Its total shows which are really apart.
        if _adds_every_key(usage, stated):
            stated = None
        elif (really := _really_apart(beside, gap, tokens_in)) is not None:
            beside, is_settled = really, True
    if not is_settled and cache:
        if traced_input and traced_input >= max(cache, tokens_in):
            # A span's input holds its cache, whatever Langfuse then took out of it.
            tokens_in, stated = traced_input, None
            beside |= {"read": 0, "written": 0, "other_in": 0}
        elif holds_writes and 0 < beside["written"] <= tokens_in:
            beside["written"], stated = 0, None
            warn(call, "assumed_usage", "LiteLLM's cache writes were taken as part of its input")
        elif keys.is_in_doubt and cache <= tokens_in and not traced_input:
            detail = "cache tokens were added to the input, though a tracer's input may hold them"
            warn(call, "assumed_usage", detail)
    if beside["other_in"]:
        for key in keys.cached_media:  # the ledger counts these in the cache and in their medium
            for whole in ("cached_tokens", str(bucket_of(key)).replace("cached", "input")):
                call[whole] = call.get(whole, 0) + _sum(usage, [key])
    call["input_tokens"] = tokens_in + beside["read"] + beside["written"] + beside["other_in"]
    call["output_tokens"] = tokens_out + beside["reasoning"] + beside["other_out"]
    include_parts(call, stated)
    for side in ("input_tokens", "output_tokens"):
        if not (side in counts or call[side] or stated):
            call[side] = None


def _really_apart(beside: dict[str, int], gap: int, tokens_in: int) -> dict[str, int] | None:
    """The buckets that make up the total's gap, with 0 for the others, which are inside."""
    given = [name for name, tokens in beside.items() if tokens]
    for size in range(len(given)):
        for names in combinations(given, size):
            inside = sum(beside[name] for name in ("read", "written") if name not in names)
            # With none apart, `include_parts` deals with a cache that is too large.
            if sum(beside[name] for name in names) == gap and (inside <= tokens_in or not gap):
                return {name: tokens * (name in names) for name, tokens in beside.items()}
    return None


def _adds_every_key(usage: Record, stated: int | None) -> bool:
    """Without a client's total, Langfuse adds up every key, overlapping or not."""
    return stated == _sum(usage, [key for key in usage if key != "total" and _is_whole(usage[key])])


def _is_whole(value: object) -> bool:
    return str(value).removesuffix(".0").isdecimal()


def _sum(counts: Record, names: list[str] | tuple[str, ...]) -> int:
    found = 0
    for name in names:
        if counts.get(name):
            found += count(counts, name) or 0
    return found


@lru_cache(maxsize=1024)
def _sorted_out(logged: tuple[str, ...]) -> _Keys:
    """A log has few sets of keys, so each is sorted out once."""
    renamed = {key: name for key in logged if (name := _without_modality(key)) != key}
    if _CACHED_TEXT in logged and "cached_tokens" not in map(bucket_of, logged):
        renamed[_CACHED_TEXT] = "input_cached_tokens"
    keys = [renamed.get(key, key) for key in logged]
    tier = next(filter(None, map(tier_of, keys)), None)
    inside = {key for key in keys if _INSIDE.search(key)}
    unknown = [
        key for key in keys if not bucket_of(key) and key not in (f"input_{tier}", f"output_{tier}")
    ]
    tokens = [key for key in unknown if key not in inside and not _OTHER_UNITS.search(key)]
    cached_media = [
        key
        for key in keys
        if key not in inside and bucket_of(key) in ("cached_audio_tokens", "cached_image_tokens")
    ]
    return _Keys(
        renamed,
        inside,
        more_in=[key for key in tokens if key.startswith(("input_", "cached_modality"))]
        + cached_media,
        cached_media=cached_media,
        more_out=[key for key in tokens if key.startswith("output_")],
        unread=[key for key in unknown if not _PLAIN.fullmatch(normalise(key))],
        tier=tier,
        is_in_doubt=any(map(_EITHER_WAY.fullmatch, keys)),
    )


def _without_modality(key: str) -> str:
    """LangChain passes on Vertex's media by name or by number: `input_modality_4` is audio."""
    side, _, medium = key.lower().partition("_modality_")
    medium = _VERTEX_MEDIA.get(medium, medium)
    return f"{side}_{medium}" if medium in _VERTEX_MEDIA.values() else key


def _counts(usage: Record) -> Call:
    """Beside the writes of each cache life, the plain bucket holds the rest, or repeats them."""
    counts = bucket_counts(usage)
    if by_life := _sum(usage, _WRITES_BY_LIFE):
        rest = count(usage, "input_cache_creation", "cache_creation_input_tokens") or 0
        if rest != by_life:
            counts["cache_write_tokens"] = by_life + rest
    return counts
