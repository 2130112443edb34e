"""`calls/`: the generic call log."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from llm_ledger.files.columns import COUNT, FLAG, MONEY, TEXT, TIME, Kind
from llm_ledger.files.in_place import typed_columns
from llm_ledger.files.layouts import Layout
from llm_ledger.files.values import BadValue, is_blank, parse_count
from llm_ledger.readers import InPlace, Reader, Unreadable
from llm_ledger.shapes import CALL_COUNTS, CALL_TEXTS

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
_DETAILS = "input_tokens_details"
# The first that is true wins: a hit writes nothing.
_RESPONSE_CACHE_FLAGS = {"cache_hit": "hit", "need_write": "write"}


def _refuse_cache_counts(ignored: list[str]) -> None:
    if names := [name for name in ignored if "cache" in name and "token" in name]:
        raise Unreadable(
            f"{', '.join(names)} would be ignored, which can misprice the calls many times over:"
            " rename to cached_tokens, cache_write_tokens or cache_write_long_tokens, each counted"
            " within input_tokens, or remove"
        )


def _cached_within(details: Any, decimal_mark: str | None) -> int | None:
    """A wrapper that logs OpenAI's usage object as it comes has its cached tokens in here."""
    if is_blank(details):
        return None
    try:
        count = (json.loads(details) if isinstance(details, str) else details).get("cached_tokens")
    except (ValueError, AttributeError, RecursionError):
        raise BadValue(details, "is not a JSON object: log cached_tokens instead") from None
    return parse_count(count)


LAYOUT = Layout(
    fields={
        "ts": TIME,
        **dict.fromkeys(CALL_TEXTS, TEXT),
        **dict.fromkeys(CALL_COUNTS, COUNT),
        **dict.fromkeys(_RESPONSE_CACHE_FLAGS, FLAG),
        "logged_cost": MONEY,
        _DETAILS: Kind(pa.int64(), _cached_within),
    },
    needs_columns=(("ts",), ("model",), ("input_tokens",), ("output_tokens",)),
    needs_values=(("ts",),),
    other_names=OTHER_NAMES | {"prompt_tokens_details": _DETAILS},
    check_ignored=_refuse_cache_counts,
    is_exact=False,  # its only money is logged_cost, which is never booked
)


def generic_fields(record: Mapping[str, Any]) -> dict[str, Any]:
    """The call columns that a record's generic fields give. Blank and unknown ones are left out.

    `ts` becomes `logged_at` and `clock`. A value that cannot be read becomes `problem`.
    """
    call = LAYOUT.read_record(record)
    if "ts" in call:
        call["logged_at"], call["clock"] = call.pop("ts")
    if _DETAILS in call:
        call.setdefault("cached_tokens", call.pop(_DETAILS))
    for flag, word in _RESPONSE_CACHE_FLAGS.items():
        if call.pop(flag, False):
            call.setdefault("response_cache", word)
    return call


def _set_default(calls: dict[str, pa.Array], name: str, values: pa.Array) -> None:
    calls[name] = pc.coalesce(calls.get(name, values), values)


def _read(path: Path) -> Iterator[pa.RecordBatch]:
    for calls in LAYOUT.read(path):
        if "ts" in calls:
            calls["logged_at"], calls["clock"] = calls.pop("ts").flatten()
        if _DETAILS in calls:
            _set_default(calls, "cached_tokens", calls.pop(_DETAILS))
        for flag, word in _RESPONSE_CACHE_FLAGS.items():
            if flag in calls:
                _set_default(calls, "response_cache", pc.if_else(calls.pop(flag), word, None))
        yield pa.record_batch(calls)


def _in_place(path: Path) -> InPlace | None:
    return typed_columns(path, LAYOUT)


READER = Reader("calls", _read, in_place=_in_place)
