"""OpenAI's `prompt_tokens_details` and `completion_tokens_details`, as columns of a call log."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from llm_ledger.ingest.formats.columns import Kind
from llm_ledger.ingest.formats.layouts import Fields
from llm_ledger.ingest.formats.values import BadValue
from llm_ledger.ingest.logs.fields import BadField, Call, as_object
from llm_ledger.ingest.logs.usage.openai import token_counts
from llm_ledger.ingest.logs.usage.totals import include_parts, spread_cache
from llm_ledger.ingest.reader import Notice
from llm_ledger.schema import CALL_COUNTS, CALLS

OTHER_NAMES = {
    f"{spelling}_{unit}_details": f"{side}_tokens_details"
    for side, other in (("input", "prompt"), ("output", "completion"))
    for spelling in (side, other)
    for unit in ("tokens", "token")
}
_PARTS = pa.struct([CALLS.field(name) for name in (*CALL_COUNTS, "cache_mode")])


def _kind(name: str) -> Kind:
    def parse(cell: Any, decimal_mark: str | None) -> Call | None:
        try:
            details = as_object(cell)
        except BadField:
            details = cell
        if not isinstance(details, dict | None):
            raise BadValue(cell, "is not a JSON object: log its counts as columns instead")
        try:
            parts = token_counts({name: details})
        except BadField as error:
            raise BadValue({}, f"is wrong in {error}") from None
        return {part: value for part, value in parts.items() if value is not None} or None

    return Kind(_PARTS, parse)


FIELDS = {name: _kind(name) for name in OTHER_NAMES.values()}


def add_to_call(call: Call) -> None:
    for name in FIELDS:
        for part, value in call.pop(name, {}).items():
            if part in _PARTS.names:
                call.setdefault(part, value)


def add_to_calls(calls: Fields, total: pa.Array | None) -> list[Notice]:
    """A column of the log's own comes before the same count in the details.

    Returns a notice for each row on which something was assumed.
    """
    given = [calls.pop(name) for name in FIELDS if name in calls]
    for details in given:
        for part, values in zip(_PARTS.names, details.flatten(), strict=True):
            if values.null_count < len(values):
                calls[part] = pc.coalesce(calls.get(part, values), values)
    return _make_whole(calls, pc.coalesce(*given).is_valid(), total) if given else []


def _make_whole(calls: Fields, has_details: pa.Array, total: pa.Array | None) -> list[Notice]:
    """Some providers leave reasoning out of the output, and none says what its cache held."""

    def count(name: str) -> pa.Array:
        return calls[name].fill_null(0) if name in calls else pa.repeat(0, len(has_details))

    reasoning, output = count("reasoning_tokens"), count("output_tokens")
    whole = pc.add(pc.add(count("input_tokens"), output), reasoning)
    shows_it = pc.equal(total, whole).fill_null(False) if total else pa.repeat(False, len(whole))
    is_beside = pc.and_(pc.greater(reasoning, 0), pc.or_(shows_it, pc.greater(reasoning, output)))
    media = pc.add(count("input_audio_tokens"), count("input_image_tokens"))
    has_both = pc.greater(pc.min_element_wise(media, count("cached_tokens")), 0)
    is_chosen = pc.and_(has_details, pc.or_(is_beside, has_both))
    if not is_chosen.true_count:
        return []
    before = pa.table({name: count(name) for name in CALL_COUNTS}).filter(is_chosen)
    rows = before.to_pylist()
    absent = pa.nulls(len(whole))
    totals = (total or absent).filter(is_chosen).to_pylist()
    providers = calls.get("provider", absent).filter(is_chosen).to_pylist()
    for row, stated, provider in zip(rows, totals, providers, strict=True):
        row["provider"] = provider and provider.strip().lower()
        include_parts(row, stated and int(stated))
        if row["cached_tokens"]:
            spread_cache(row)
    after = pa.Table.from_pylist(rows, before.schema)
    for name in CALL_COUNTS:
        if after[name] != before[name]:
            old = calls.get(name, pa.nulls(len(is_chosen), pa.int64()))
            calls[name] = pc.replace_with_mask(old, is_chosen, after[name].combine_chunks())
    return [notice for row in rows for notice in row.get("notices", [])]
