"""`calls/`: the generic call log."""

from collections.abc import Mapping
from typing import Any

from llm_ledger.files.tables import normalise
from llm_ledger.files.values import (
    BadValue,
    is_blank,
    parse_amount,
    parse_count,
    parse_flag,
    parse_text,
    parse_time,
)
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


def generic_fields(record: Mapping[str, Any]) -> dict[str, Any]:
    """The call columns that a record's generic fields give. Blank and unknown ones are left out.

    `ts` becomes `logged_at` and `clock`. A value that cannot be read becomes `problem`.
    """
    call: dict[str, Any] = {}
    flags = {}
    for key, value in record.items():
        name = OTHER_NAMES.get(normalise(key), normalise(key))
        try:
            if name in CALL_TEXTS:
                if value not in (None, ""):
                    call[name] = parse_text(value)
            elif name == "ts" and not is_blank(value):
                call["logged_at"], call["clock"] = parse_time(value)
            elif name in CALL_COUNTS and not is_blank(value):
                call[name] = parse_count(value)
            elif name == "logged_cost" and not is_blank(value):
                call[name] = parse_amount(value)
            elif name in ("cache_hit", "need_write"):
                flags[name] = parse_flag(value)
        except BadValue as error:
            call.setdefault("problem", f"{name}: {error}")
    if any(flags.values()):
        call.setdefault("response_cache", "hit" if flags.get("cache_hit") else "write")
    return call
