"""`calls/`: the generic call log."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from llm_ledger.files.columns import COUNT, FLAG, MONEY, TEXT, TIME
from llm_ledger.files.in_place import typed_columns
from llm_ledger.files.layouts import Layout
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
# The first that is true wins: a hit writes nothing.
_RESPONSE_CACHE_FLAGS = {"cache_hit": "hit", "need_write": "write"}


def _refuse_cache_counts(ignored: list[str]) -> None:
    if names := [name for name in ignored if "cache" in name and "token" in name]:
        raise Unreadable(
            f"{', '.join(names)} would be ignored, which can misprice the calls many times over:"
            " rename to cached_tokens, cache_write_tokens or cache_write_long_tokens, each counted"
            " within input_tokens, or remove"
        )


LAYOUT = Layout(
    fields={
        "ts": TIME,
        **dict.fromkeys(CALL_TEXTS, TEXT),
        **dict.fromkeys(CALL_COUNTS, COUNT),
        **dict.fromkeys(_RESPONSE_CACHE_FLAGS, FLAG),
        "logged_cost": MONEY,
    },
    needs_columns=(("ts",), ("model",), ("input_tokens",), ("output_tokens",)),
    needs_values=(("ts",),),
    other_names=OTHER_NAMES,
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
    for flag, word in _RESPONSE_CACHE_FLAGS.items():
        if call.pop(flag, False):
            call.setdefault("response_cache", word)
    return call


def _read(path: Path) -> Iterator[pa.RecordBatch]:
    for calls in LAYOUT.read(path):
        if "ts" in calls:
            calls["logged_at"], calls["clock"] = calls.pop("ts").flatten()
        for flag, word in _RESPONSE_CACHE_FLAGS.items():
            if flag in calls:
                flagged = pc.if_else(calls.pop(flag), word, None)
                calls["response_cache"] = pc.coalesce(calls.get("response_cache", flagged), flagged)
        yield pa.record_batch(calls)


def _in_place(path: Path) -> InPlace | None:
    return typed_columns(path, LAYOUT)


READER = Reader("calls", _read, in_place=_in_place)
