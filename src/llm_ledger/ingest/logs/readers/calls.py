"""`calls/`: the generic call log."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from llm_ledger.ingest.formats.columns import COUNT, FLAG, MONEY, TEXT, TIME
from llm_ledger.ingest.formats.in_place import typed_columns
from llm_ledger.ingest.formats.layouts import Layout
from llm_ledger.ingest.logs.generic import details
from llm_ledger.ingest.logs.generic.audit import (
    Audit,
    cache_counts_ignored,
    counts_in,
    stated_total,
)
from llm_ledger.ingest.logs.usage.count_names import may_hold_counts
from llm_ledger.ingest.reader import InPlace, Notice, Reader
from llm_ledger.schema import CALL_COUNTS, CALL_TEXTS

OTHER_NAMES = {
    "req_time": "ts",
    "timestamp": "ts",
    "model_id": "model",
    "in_tokens": "input_tokens",
    "prompt_tokens": "input_tokens",
    "cache_read_tokens": "cached_tokens",
    "out_tokens": "output_tokens",
    "completion_tokens": "output_tokens",
    "scene": "feature",
    "user": "user_id",
}
# The first that is true wins: a hit writes nothing.
_RESPONSE_CACHE_FLAGS = {"cache_hit": "hit", "need_write": "write"}


def _refuse_cache_counts(ignored: list[str]) -> None:
    if names := [name for name in ignored if "cache" in name and "token" in name]:
        raise cache_counts_ignored(names)


def _may_hold_unread_counts(name: str) -> bool:
    field = LAYOUT.field_by_name.get(name)
    return field in details.FIELDS if field else may_hold_counts(name)


LAYOUT: Layout = Layout(
    fields={
        "ts": TIME,
        **dict.fromkeys(CALL_TEXTS, TEXT),
        **dict.fromkeys(CALL_COUNTS, COUNT),
        **dict.fromkeys(_RESPONSE_CACHE_FLAGS, FLAG),
        "logged_cost": MONEY,
        **details.FIELDS,
    },
    needs_columns=(("ts",), ("model",), ("input_tokens",), ("output_tokens",)),
    needs_values=(("ts",),),
    other_names=OTHER_NAMES | details.OTHER_NAMES,
    check_ignored=_refuse_cache_counts,
    looks_into=_may_hold_unread_counts,
)
# What the audit needs of a file that is read in place.
_AUDITED = {*CALL_COUNTS, "model", "status", "response_cache"}
_AUDITED_LAYOUT = replace(
    LAYOUT,
    fields={name: kind for name, kind in LAYOUT.fields.items() if name in _AUDITED},
    needs_columns=(("model",),),
    needs_values=(("model",),),
    other_names={name: field for name, field in OTHER_NAMES.items() if field in _AUDITED},
)


def generic_fields(record: Mapping[str, Any]) -> dict[str, Any]:
    """The call columns that a record's generic fields give. Blank and unknown ones are left out.

    `ts` becomes `logged_at` and `clock`. A value that cannot be read becomes `problem`.
    """
    call = LAYOUT.read_record(record)
    if "ts" in call:
        call["logged_at"], call["clock"] = call.pop("ts")
    details.add_to_call(call)
    for flag, word in _RESPONSE_CACHE_FLAGS.items():
        if call.pop(flag, False):
            call.setdefault("response_cache", word)
    return call


def _set_default(calls: dict[str, pa.Array], name: str, values: pa.Array) -> None:
    calls[name] = pc.coalesce(calls.get(name, values), values)


def _read(path: Path, layout: Layout = LAYOUT) -> Iterator[pa.RecordBatch | Notice]:
    notices: list[Notice] = []
    audit = Audit()
    for calls, cells in layout.read_with_cells(path, notices.append):
        if "ts" in calls:
            calls["logged_at"], calls["clock"] = calls.pop("ts").flatten()
        counts = counts_in(cells)
        audit.note(details.add_to_calls(calls, stated_total(counts)))
        for flag, word in _RESPONSE_CACHE_FLAGS.items():
            if flag in calls:
                _set_default(calls, "response_cache", pc.if_else(calls.pop(flag), word, None))
        audit.see(calls, counts)
        yield pa.record_batch(calls)
    yield from notices + audit.notices()


def _in_place(path: Path) -> InPlace | None:
    def has_findings() -> bool:
        return any(isinstance(item, Notice) for item in _read(path, _AUDITED_LAYOUT))

    return typed_columns(path, LAYOUT, has_findings)


READER = Reader("calls", _read, in_place=_in_place)
