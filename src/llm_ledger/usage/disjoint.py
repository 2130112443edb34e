"""Langfuse's usage, in which each token is meant to be in one bucket alone."""

import re
from functools import lru_cache

from llm_ledger.usage.buckets import STATED_TOTAL, bucket_counts, bucket_of
from llm_ledger.usage.fields import Call, Record, count, warn
from llm_ledger.usage.totals import include_parts

# SDKs and tracers send these as they are, inside their wholes.
_INSIDE = re.compile(r"details|^cached_?[cC]ontent|^prompt_cache_")
_BESIDE_INPUT = ("cached_tokens", "cache_write_tokens", "input_audio_tokens", "input_image_tokens")
_BESIDE_OUTPUT = ("reasoning_tokens", "output_audio_tokens", "output_image_tokens")
_WRITES_BY_LIFE = ("input_cache_creation_5m", "input_cache_creation_1h")


def add_disjoint_usage(call: Call, usage: Record) -> None:
    counts = _counts(usage)
    if not any(counts.values()):  # Langfuse writes 0 for usage that it never saw
        return
    call |= counts
    inside, unknown = _odd_keys(tuple(usage))
    apart = _counts({key: usage[key] for key in usage.keys() - inside}) if inside else counts
    more_in = sum(filter(None, map(apart.get, _BESIDE_INPUT)))
    more_out = sum(filter(None, map(apart.get, _BESIDE_OUTPUT)))
    for key in unknown:
        tokens = count(usage, key) or 0
        if key.startswith("input_"):
            more_in += tokens
        elif key.startswith("output_"):
            more_out += tokens
        elif tokens:
            warn(call, "missing_usage", f"the usage `{key[:40]}` is not known, nor priced")

    tokens_in, tokens_out = counts.get("input_tokens", 0), counts.get("output_tokens", 0)
    stated = counts.get(STATED_TOTAL)
    if stated and (gap := stated - tokens_in - tokens_out) != more_in + more_out:
        # A client sent overlapping buckets. Its total shows which are really apart.
        if gap in (0, more_in, more_out):
            more_in, more_out = (gap, 0) if gap == more_in else (0, gap)
        # Without a client's total, Langfuse adds up every key, overlapping or not.
        if stated == sum(count(usage, key) or 0 for key in usage if key != "total"):
            stated = None
    call["input_tokens"], call["output_tokens"] = tokens_in + more_in, tokens_out + more_out
    include_parts(call, stated)


@lru_cache(maxsize=1024)
def _odd_keys(keys: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Those that are inside another bucket, and the others that we have no count for."""
    inside = [key for key in keys if _INSIDE.search(key)]
    return inside, [key for key in keys if key not in inside and not bucket_of(key)]


def _counts(usage: Record) -> Call:
    """Beside the writes of each cache life, the plain bucket holds the rest, or repeats them."""
    counts = bucket_counts(usage)
    if rest := count(usage, "input_cache_creation"):
        by_life = sum(count(usage, key) or 0 for key in _WRITES_BY_LIFE)
        if by_life not in (0, rest):
            counts["cache_write_tokens"] = by_life + rest
    return counts
