"""The counts in a span's attributes, which each instrumentation names and nests in its own way."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from llm_ledger.ingest.formats.tables import normalise
from llm_ledger.ingest.logs.fields import (
    NOTHING,
    BadField,
    Call,
    Record,
    as_object,
    cache_tokens,
    count,
    free_part,
    total,
    warn,
    word,
)
from llm_ledger.ingest.logs.spans.buckets import STATED_TOTAL, bucket_counts, bucket_of, tier_of
from llm_ledger.ingest.logs.spans.disjoint import add_disjoint_usage
from llm_ledger.ingest.logs.spans.traces import Span, flattened
from llm_ledger.ingest.logs.spans.vercel import PROVIDER_METADATA, metadata_counts, metadata_usage
from llm_ledger.ingest.logs.usage.images import IMAGE, TEXT, draws, split_image_output
from llm_ledger.ingest.logs.usage.totals import include_parts
from llm_ledger.ingest.logs.usage.unread import is_a_count, note_unread

_NAMESPACE = re.compile(
    r"(?:(?:gen_ai|llm|ai|anthropic|codex)\.usage|gen_ai\.(?:aggregated_usage|token\.usage)"
    r"|llm\.token[_.]counts?)\.(.+)"
)
_LIKE_USAGE = re.compile(r"usage(?:_(?:details|metadata|object))?(?:\.|$)|token[_.]?count|tokens$")
# Settings, estimates, a machine's usage, and LiteLLM's copy of the raw response.
_NO_USAGE = re.compile(
    r"(?<![a-z])(?:max|maximum|min|budget|limit|remaining|threshold|window|estimated|per)(?![a-z])"
    r"|count_tokens"
    r"|^(?:gen_ai|llm|ai)\.(?:request|settings|invocation_parameters)\.|^result_tokens$"
    r"|^(?!.*token).*(?:cpu|gpu|memory|disk)|^llm\.\w+\.usage$"
    r"|^(?:system|process|container|k8s|jvm|db|mcp|http|pydantic_ai\.cache)\."
)
# Parts of a count that have no rate of their own, tools with no fee, and money.
_NO_PRICE = re.compile(
    r"(?:^|_)(?:text|video|document|no_cache|uncached|cache_miss|prediction|cost|costs|web_fetch"
    r"|tool_search)(?:_|$)|^details_(?:input|output|total|tool_use\w*)_tokens$|^requests$|^cache_details$"
)
_LITELLM_USAGE, _LANGFUSE_USAGE = "metadata.usage_object", "langfuse.observation.usage_details"
_OTHER_NAMES = {
    "ai.usage.tokens": "input_tokens",  # Vercel's embeddings
    "gen_ai.usage.details.audio_tokens": "output_audio_tokens",  # Pydantic AI
}
# These copy the provider's own input count, which leaves the cache out.
_CACHE_BESIDE_INPUT = re.compile(
    r"opentelemetry\.instrumentation\.bedrock|openlit\.instrumentation\.(?:anthropic|bedrock)"
)
_OPENLLMETRY_BEDROCK = ("bedrock.converse", "bedrock.completion")
_COMPACTION = ("compaction.input_tokens", "compaction.output_tokens")


class _Keys(NamedTuple):
    """The keys of a span that are like usage."""

    named: dict[str, str]  # those in a namespace that is read, with their names within it
    bare: list[str]  # `input_tokens` and the like
    others: list[str]


@lru_cache(maxsize=4096)
def is_like_usage(key: str) -> bool:
    lower = ".".join(map(normalise, key.split(".")))
    is_like = _NAMESPACE.match(key) or _LIKE_USAGE.search(lower)
    return key == PROVIDER_METADATA or bool(is_like and not _NO_USAGE.search(lower))


def has_counts(attributes: Record) -> bool:
    return any(_keys(tuple(attributes))) or _LANGFUSE_USAGE in attributes


def usage_of(attributes: Record) -> Record:
    """What is in the namespaces of usage, by its name within them."""
    usage = {name: attributes[key] for key, name in _keys(tuple(attributes)).named.items()}
    if packed := attributes.get(_LITELLM_USAGE):
        return flattened(_unpacked(packed)) | usage
    return usage


def add_counts(row: Call, span: Span, usage: Record, is_one_call: bool) -> None:
    """`is_one_call`: the span says that it is a request to a model, so loose counts are its own."""
    attributes = span.attributes
    keys = _keys(tuple(attributes))
    others = keys.others
    if is_one_call and PROVIDER_METADATA in attributes:
        usage = {**metadata_usage(attributes), **usage}
    counts = bucket_counts(usage)
    if keys.bare and is_one_call:
        bare = bucket_counts({key: attributes[key] for key in keys.bare})
        counts = bare | counts
        if span.name.startswith("claude_code."):
            _add_cache(counts, bare.get("input_tokens"))
    elif keys.bare:
        others = keys.bare + others
    if is_one_call and _leaves_cache_out(span):
        _add_cache(counts, counts.get("input_tokens"))
    if is_one_call and PROVIDER_METADATA in attributes:
        counts |= metadata_counts(attributes, counts, row["model"])
    row |= counts
    if not counts and _LANGFUSE_USAGE in attributes:
        add_disjoint_usage(row, free_part(attributes, _LANGFUSE_USAGE))
    else:
        include_parts(row, counts.get(STATED_TOTAL))
    if _COMPACTION[0] in usage:
        _add_compaction(row, usage)
    if draws(row["model"]):
        split_image_output(row, {IMAGE, TEXT} & {word(attributes, "gen_ai.output.type")})
    if not (is_one_call or row.get("input_tokens") or row.get("output_tokens") or "notices" in row):
        # These are parts of no whole, so they make no call.
        note_unread(row, {name: usage[name] for name in usage if bucket_of(name)})
    if unknown := _unknown_names(tuple(usage)):
        note_unread(row, {name: usage[name] for name in unknown})
    if others:
        note_unread(row, _not_repeated(row, attributes, others))


@lru_cache(maxsize=1024)
def _keys(keys: tuple[str, ...]) -> _Keys:
    """A log has few sets of keys, so each is sorted out once."""
    found = _Keys({}, [], [])
    for key in filter(is_like_usage, keys):
        if name := _NAMESPACE.match(key):
            found.named[key] = _OTHER_NAMES.get(key, name[1])
        elif "." not in key and bucket_of(key):
            found.bare.append(key)
        elif key not in (PROVIDER_METADATA, _LITELLM_USAGE, _LANGFUSE_USAGE):
            found.others.append(key)
    return found


def _unpacked(value: Any) -> Record:
    """An object in a text, as JSON or as Python prints it."""
    with suppress(BadField):
        if isinstance(found := as_object(value), dict):
            return found
    return NOTHING


def _leaves_cache_out(span: Span) -> bool:
    if span.scope and _CACHE_BESIDE_INPUT.match(span.scope):
        return True
    if not span.scope and span.name in _OPENLLMETRY_BEDROCK:
        return "openinference.span.kind" not in span.attributes
    # Vercel's AI SDK did so for these two until it began to give `inputTokenDetails`.
    client = span.attributes.get("ai.model.provider")
    return (
        isinstance(client, str)
        and ("anthropic" in client or "bedrock" in client)
        and "ai.usage.inputTokenDetails.noCacheTokens" not in span.attributes
    )


def _add_cache(counts: Call, fresh: int | None) -> None:
    """Make the input the fresh tokens and the cache. The total may or may not have had both."""
    whole = total(fresh, counts.get("cached_tokens"), counts.get("cache_write_tokens"))
    if fresh is not None and whole and (more := whole - counts["input_tokens"]) > 0:
        if counts.get(STATED_TOTAL) == counts["input_tokens"] + counts.get("output_tokens", 0):
            counts[STATED_TOTAL] += more
        counts["input_tokens"] = whole


def _add_compaction(row: Call, usage: Record) -> None:
    tokens_in, tokens_out = (count(usage, name) for name in _COMPACTION)
    if tokens_in or tokens_out:
        compaction: Call = {"input_tokens": tokens_in, "output_tokens": tokens_out}
        if cache_tokens(row):
            detail = "a span gives no cache counts for its compaction, so all its input is fresh"
            warn(compaction, "assumed_usage", detail)
        row["extra_calls"] = [compaction]


@lru_cache(maxsize=1024)
def _unknown_names(names: tuple[str, ...]) -> list[str]:
    def is_known(name: str) -> bool:
        is_read = bucket_of(name) or tier_of(name) or name in _COMPACTION
        return bool(is_read or _NO_PRICE.search(normalise(name)))

    return [name for name in names if not is_known(name)]


def _not_repeated(row: Call, attributes: Record, keys: list[str]) -> Record:
    """Instrumentations repeat a count under names of their own, and that loses nothing."""
    loose = flattened({key: _unpacked(attributes[key]) or attributes[key] for key in keys})
    counts = {key: value for key, value in loose.items() if is_a_count(value)}
    whole = total(row.get("input_tokens"), row.get("output_tokens"))
    read = row | {STATED_TOTAL: whole}
    return {
        key: value
        for key, value in counts.items()
        if not _NO_PRICE.search(normalise(name := key.rpartition(".")[2]))
        and str(value) != str(read.get(bucket_of(name) or ""))
    }
