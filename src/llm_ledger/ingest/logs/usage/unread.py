"""The net under every kind of usage: a count that no rule reads is never dropped in silence."""

import re
from decimal import Decimal
from functools import lru_cache

from llm_ledger.ingest.logs.fields import Call, Record, warn

_DEEPEST = 4
# What hosts and gateways add to any provider's usage: timings, and their own idea of its cost.
_NO_USAGE = (
    r"(?:queue|prompt|completion|total)_time|(?:total|load|prompt_eval|eval)_duration|latency\w*"
    r"|time_to_first_token\w*|\w+_per_sec\w*|(?:\w+_)?cost(?:_\w+)?|pydantic_ai_gateway"
)


def known_counts(*paths: str) -> re.Pattern[str]:
    """A pattern for `warn_of_unread`: these paths, and what bears on no price in any usage."""
    return re.compile("|".join((*paths, _NO_USAGE)))


_NOTHING_KNOWN = known_counts()


def note_unread(span: Call, counts: Record) -> None:
    """Kept apart from a span's notices: they hold even if it turns out to be no call."""
    warn_of_unread(span.setdefault("unread", {}), counts, _NOTHING_KNOWN)


def warn_of_unread(call: Call, usage: Record, known: re.Pattern[str]) -> None:
    """`known` matches the dotted path of each count that is read, or that bears on no price.

    A path that it matches is not looked into. The items of a list have the list's own path.
    """
    if paths := _unread(usage, known, "", _DEEPEST):
        for path in dict.fromkeys(paths):
            warn(call, "assumed_usage", unread_count(path))


def unread_count(name: str) -> str:
    return f"`{name[:60]}` has a count that no rule reads, so the cost may be wrong"


def _unread(usage: Record, known: re.Pattern[str], prefix: str, depth: int) -> list[str]:
    paths: list[str] = []
    for key in _unknown_keys(tuple(usage), known.pattern, known.flags, prefix):
        if not (value := usage[key]):
            continue
        if not isinstance(value, (dict, list)):
            if is_a_count(value):
                paths.append(f"{prefix}{key}")
        elif depth:
            for inner in value if isinstance(value, list) else (value,):
                if isinstance(inner, dict) and any(inner.values()):
                    paths += _unread(inner, known, f"{prefix}{key}.", depth - 1)
    return paths


@lru_cache(maxsize=4096)
def _unknown_keys(keys: tuple[str, ...], known: str, flags: int, prefix: str) -> list[str]:
    """A log has few sets of keys, so each is sorted out once. A compiled pattern hashes slowly."""
    return [key for key in keys if not re.fullmatch(known, f"{prefix}{key}", flags)]


def is_a_count(value: object) -> bool:
    """Whether it is a number above 0. OTLP and CSV write numbers as text."""
    if isinstance(value, str):
        return value.replace(".", "", 1).isdecimal() and bool(value.strip("0."))
    return isinstance(value, int | float | Decimal) and value is not True and value > 0
