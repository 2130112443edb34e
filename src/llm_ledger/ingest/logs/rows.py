"""The loop that every call-log reader runs: records in, batches of calls out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import pyarrow as pa

from llm_ledger.ingest.formats.batches import to_batches
from llm_ledger.ingest.formats.records import RowProblem
from llm_ledger.ingest.formats.replies import is_empty_reply, lists_no_records
from llm_ledger.ingest.logs.fields import BadField, Call
from llm_ledger.ingest.logs.usage.gemini import from_resource_name
from llm_ledger.ingest.logs.usage.totals import spread_cache
from llm_ledger.ingest.reader import Notice, Unreadable
from llm_ledger.schema import CALL_COUNTS, CALLS

_GIVE_UP_AFTER = 1000
_NOT_TEXT = ("input_audio_tokens", "input_image_tokens")
_WORTH_A_ROW = (
    "input_tokens",
    "output_tokens",
    "problem",
    "span_id",
    "logged_cost",
    "charged_cost",
    "web_searches",
    "extra_calls",
)
_FAILED_EARLY = Notice("skipped_row", "a request failed with no model and no tokens")


class Foreign(BadField):
    """A record is not of the reader's kind. The message says what it lacks."""


def read_calls(
    records: Iterable[tuple[int, Any]],
    to_calls: Callable[[Any], Iterable[Call | Notice]],
    kind: str,
    schema: pa.Schema = CALLS,
) -> Iterator[pa.RecordBatch | Notice]:
    """A foreign record is a rejected row. A file with no other is refused as not `kind`."""
    return to_batches(_rows(records, to_calls, kind), schema)


def each(to_call: Callable[[Any], Call], records: Iterable[Any]) -> Iterator[Call]:
    """For a record that holds many calls, so that one bad call does not lose the others."""
    for record in records:
        try:
            yield to_call(record)
        except BadField as error:
            yield _rejected(error)


def _rejected(error: BadField) -> Call:
    return {"problem": str(error), "is_foreign": isinstance(error, Foreign)}


def _rows(
    records: Iterable[tuple[int, Any]],
    to_calls: Callable[[Any], Iterable[Call | Notice]],
    kind: str,
) -> Iterator[Call | Notice]:
    notices: Counter[Notice] = Counter()
    strangers: list[str] = []
    damaged: list[str] = []
    is_of_kind = has_idle_record = False
    for number, record in records:
        calls = _calls_of(record, to_calls)
        has_idle_record = has_idle_record or not calls
        for call in calls:
            if isinstance(call, Notice):
                notices[call] += 1
                is_of_kind = True
                continue
            call["source_row"] = number
            yield from _finished(call, notices)
            if not call.get("is_foreign"):
                is_of_kind = True
            elif not is_of_kind:
                faults = damaged if isinstance(record, RowProblem) else strangers
                faults.append(f"row {number}: {call['problem']}")
        if not is_of_kind and len(strangers) + len(damaged) >= _GIVE_UP_AFTER:
            break
    # A record that makes no call does not vouch for a stranger, but it does for a cut line.
    is_cut = has_idle_record and len(damaged) < _GIVE_UP_AFTER
    if not is_of_kind and (faults := strangers or ([] if is_cut else damaged)):
        raise Unreadable(f"it is not {kind} ({faults[0]}): export it in full, or move it")
    for notice, row_count in notices.items():
        yield replace(notice, row_count=row_count)


def _calls_of(
    record: Any, to_calls: Callable[[Any], Iterable[Call | Notice]]
) -> list[Call | Notice]:
    calls: list[Call | Notice] = []
    try:
        if isinstance(record, RowProblem):
            raise Foreign(record.detail)
        calls.extend(to_calls(record))
        if not calls and lists_no_records(record):
            raise Foreign("its list holds no records")
    except BadField as error:
        calls.append(_rejected(error))
    is_rejected = len(calls) == 1 and not isinstance(calls[0], Notice) and "problem" in calls[0]
    return [] if is_rejected and is_empty_reply(record) else calls


def _finished(call: Call, notices: Counter[Notice]) -> list[Call]:
    if "notices" in call:
        notices.update(call["notices"])
    model = call.get("model")
    if model and "models/" in model:
        named = from_resource_name(model)
        call |= {name: value for name, value in named.items() if value and not call.get(name)}
        call["model"] = named.get("model", model)
    elif not model and call.get("status") == "error" and not any(map(call.get, _WORTH_A_ROW)):
        notices[_FAILED_EARLY] += 1
        return []
    if call.get("cached_tokens") and any(map(call.get, _NOT_TEXT)):
        spread_cache(call)
    if not call.get("extra_calls"):
        return [call]
    for extra in call["extra_calls"]:
        notices.update(extra.get("notices", ()))
    return [call, *(_extra(call, extra, n) for n, extra in enumerate(call["extra_calls"], 1))]


def _extra(call: Call, extra: Call, position: int) -> Call:
    row = call | dict.fromkeys((*CALL_COUNTS, "logged_cost", "charged_cost")) | extra
    if row.get("model") != call.get("model"):
        row["deployment"] = None
    row["request_id"] = call.get("request_id") and f"{call['request_id']}#{position}"
    if call.get("service_tier") == "batch":
        row["service_tier"] = "batch"
    return row
