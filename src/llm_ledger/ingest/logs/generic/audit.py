"""The generic call log's net: counts in ignored columns, and totals that are missing or wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, reduce
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from llm_ledger.ingest.formats.blocks import Column, as_list, normalise, shown
from llm_ledger.ingest.formats.layouts import Cells, Fields
from llm_ledger.ingest.formats.values import BadValue, parse_amount, parse_count
from llm_ledger.ingest.logs.fields import BadField, as_object
from llm_ledger.ingest.logs.generic import details
from llm_ledger.ingest.logs.usage.count_names import PATTERNS, TOTAL, CountName, count_name
from llm_ledger.ingest.logs.usage.unread import unread_count
from llm_ledger.ingest.reader import Notice, Unreadable

_DEEPEST = 4
_LONGEST_NUMBER = 40
_KEY = re.compile(r"[\w.-]{1,64}")
_TOTALS = ("input_tokens", "output_tokens")
_OK = r"^\s*(|ok|success|succeeded|completed|200)\s*$"
_OBJECT = r'^"?[\[{]'
# One quick look, which spares decoding most metadata.
_ANY_COUNT = "(?i)tok|usage|cach|audio|video|search|eval|缓存"
# A value that is neither a number nor an object. Without their ids, most objects are alike.
_WORDS = r'": ?"[^"\\{]*[A-Za-z][^"\\{]*"'

# By dotted path. Null where a row has no number there.
Counts = dict[str, pa.Array]


def cache_counts_ignored(names: list[str]) -> Unreadable:
    return Unreadable(
        f"{', '.join(map(shown, names[:10]))} would be ignored, which can misprice the calls many"
        " times over: rename to cached_tokens, cache_write_tokens or cache_write_long_tokens, each"
        " counted within input_tokens, or remove"
    )


class Audit:
    """Sees one file's calls block by block. Raises for cache counts, and warns of the rest."""

    def __init__(self) -> None:
        self._findings: Counter[str] = Counter()
        self._lacking: Counter[str] = Counter()
        self._given: set[str] = set()

    def note(self, assumptions: list[Notice]) -> None:
        self._findings.update(notice.detail for notice in assumptions)

    def see(self, calls: Fields, counts: Counts) -> None:
        size = len(calls["source_row"])
        is_kept = calls["problem"].is_null() if "problem" in calls else pa.repeat(True, size)
        for path, values in counts.items():
            if kind := _kind(path):
                self._see_count(path, kind, pc.and_(is_kept, _is_unread(kind, values, calls)))
        totals = [calls.get(name, pa.nulls(size)) for name in _TOTALS]
        for name, values, other in zip(_TOTALS, totals, reversed(totals), strict=True):
            if values.null_count < size:
                self._given.add(name)
            if values.null_count:
                is_half = pc.and_(is_kept, pc.and_(values.is_null(), other.is_valid()))
                is_due = _is_due(name, calls, stated_total(counts))
                self._lacking[name] += pc.and_(is_half, is_due).true_count

    def notices(self) -> list[Notice]:
        lacking = {
            f"`{name}` is empty on rows that have the other total, and is taken as 0": row_count
            for name, row_count in self._lacking.items()
            if name in self._given
        }
        return [
            Notice("assumed_usage", detail, row_count)
            for detail, row_count in (dict(self._findings) | lacking).items()
            if row_count
        ]

    def _see_count(self, path: str, kind: CountName, is_unread: pa.Array) -> None:
        if not is_unread.true_count:
            return
        if kind.is_cache and path.partition(".")[0] not in details.OTHER_NAMES:
            raise cache_counts_ignored([path])
        detail = unread_count(shown(path))
        if kind.repeats == TOTAL:
            detail = f"`{shown(path)}` is not input_tokens plus output_tokens, which are priced"
        self._findings[detail] += is_unread.true_count


def counts_in(cells: Cells) -> Counts:
    """The numbers in these columns, and in the objects that they hold."""
    counts: Counts = {}
    for name, column in cells.items():
        if (numbers := _as_numbers(column)) is not None:
            counts[name] = numbers
            continue
        counts |= _counts_within(name, _as_texts(name, column).dictionary_encode())
    return counts


def _counts_within(name: str, texts: pa.DictionaryArray) -> Counts:
    found: dict[str, list[float | None]] = defaultdict(lambda: [None] * len(texts.dictionary))
    for position, text in enumerate(texts.dictionary.to_pylist()):
        for path, number in _numbers(name, _decoded(text), _DEEPEST):
            found[path][position] = number + (found[path][position] or 0)
    return {path: pa.array(found[path], pa.float64()).take(texts.indices) for path in found}


def stated_total(counts: Counts) -> pa.Array | None:
    totals = [counts[path] for path in counts if (kind := _kind(path)) and kind.repeats == TOTAL]
    return pc.coalesce(*totals) if totals else None


@lru_cache(maxsize=4096)
def _kind(path: str) -> CountName | None:
    """The wrappers around a count say nothing of it, as in `response.usage.total_tokens`."""
    *outer, key = path.split(".")
    kept = [name for name in outer if not re.fullmatch(r"\w*(response|result)", name)]
    return count_name("_".join([*kept, key]))


def _as_numbers(column: Column) -> pa.Array | None:
    if isinstance(column, list) or column.type == pa.bool_():
        return None
    if column.type == pa.string():  # 1.200 may be a count
        if pc.match_substring_regex(column, r"^\d*(\.0)?$").false_count:
            return None
    elif pa.types.is_nested(column.type):
        return None
    with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return column.cast(pa.float64(), safe=False)
    return None


def _as_texts(name: str, column: Column) -> pa.Array:
    """Objects repeat, and as text each is worked through once. Prose is left out."""
    if isinstance(column, list) or column.type != pa.string():
        cells = [as_object(cell) if type(cell) is list else cell for cell in as_list(column)]
        encode = msgspec.json.Encoder(enc_hook=str, decimal_format="number").encode
        texts = [cell if isinstance(cell, str) else encode(cell) for cell in cells]
        column = pa.array(texts, pa.string())
    is_kept = pc.match_substring_regex(pc.binary_slice(column.view(pa.binary()), 0, 2), _OBJECT)
    if _kind(name):
        is_kept = pc.or_(is_kept, pc.less_equal(pc.binary_length(column), _LONGEST_NUMBER))
    elif is_kept.true_count:
        is_kept = pc.and_(is_kept, pc.match_substring_regex(column, _ANY_COUNT))
    return pc.replace_substring_regex(pc.if_else(is_kept, column, None), _WORDS, '":0')


def _decoded(text: str) -> Any:
    """A number stays text, to be read as the log's own counts are."""
    if text.startswith(("{", "[", '"{', '"[')):
        with suppress(BadField):
            return as_object(text)
        return None
    return text.strip('"')


def _numbers(path: str, value: Any, depth: int) -> Iterator[tuple[str, float]]:
    """The items of a list have the list's own path."""
    if isinstance(value, dict) and depth:
        for key, item in value.items():
            if item and (inner := _inner_path(path, key)):
                yield from _numbers(inner, item, depth - 1)
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, dict):
                yield from _numbers(path, item, depth)
    elif _kind(path) and (number := _number(value)):
        yield path, number


@lru_cache(maxsize=4096)
def _inner_path(path: str, key: object) -> str | None:
    """None for a key that is content, such as a prompt or a secret."""
    is_name = isinstance(key, str) and _KEY.fullmatch(key) and shown(key) == key
    return f"{path}.{normalise(key)}" if is_name else None


def _number(value: object) -> float | None:
    """`1,200` and `1.200` are both 1200, since tokens are whole. Seconds need not be."""
    if isinstance(value, dict) or (isinstance(value, str) and len(value) > _LONGEST_NUMBER):
        return None
    for parse in (parse_count, parse_amount):
        with suppress(BadValue):
            return float(parse(value, "." if "," in str(value) else ",") or 0)
    return None


def _sum(terms: str, calls: Fields) -> Any:
    """Works out the likes of `input_tokens - cached_tokens`, where an empty count is 0."""
    total = pa.scalar(0)
    for sign, name in re.findall(r"([-+]) (\w+)", f"+ {terms}"):
        if name in calls:
            total = (pc.add if sign == "+" else pc.subtract)(total, calls[name].fill_null(0))
    return total.cast(pa.float64(), safe=False)


def _is_unread(kind: CountName, values: pa.Array, calls: Fields) -> pa.Array:
    least = float(kind.most_events)
    if least:
        least = pc.max_element_wise(_sum("calls", calls), least)
    tests = [pc.not_equal(values, _sum(terms, calls)) for terms in kind.repeats]
    return reduce(pc.and_, tests, pc.greater(values, least)).fill_null(False)


def _is_due(name: str, calls: Fields, total: pa.Array | None) -> pa.Array:
    """Whether a row should have this total. A failed call or an embedding need not."""

    def holds(column: str, pattern: str) -> pa.Array:
        texts = calls.get(column, pa.nulls(len(calls["source_row"]), pa.string()))
        return pc.match_substring_regex(texts.fill_null(""), pattern, ignore_case=True)

    is_due = pc.and_not(holds("status", _OK), holds("response_cache", "gateway_hit"))
    if name == "output_tokens":
        is_due = pc.and_not(is_due, holds("model", PATTERNS["no_output"]))
    if total is not None:
        is_due = pc.and_not(is_due, pc.equal(total, _sum(TOTAL[0], calls)).fill_null(False))
    return is_due
