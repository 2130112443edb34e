"""A page of an API's reply: time buckets that hold results, or rows that each have their period."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from llm_ledger.ingest.bills.cells import flat
from llm_ledger.ingest.bills.lines import Line
from llm_ledger.ingest.formats.tables import Row
from llm_ledger.ingest.reader import Notice

# Anthropic's analytics keep a row's names and figures in these.
_PARTS = ("group", "cost", "usage")
_NOT_NAMES = ("starting_at", "ending_at", "amount", "list_amount", "currency")
_FIGURES = ("cost", "usage", "cache_creation", "server_tool_use")
_MOST_GROUPS = 100


class Result(NamedTuple):
    """A `flat` row of a page, and what its line takes from its place there."""

    row: Row
    place: Line
    is_empty_bucket: bool = False


def as_reply(record: Row) -> Row | None:
    """The page that a file's record is, if it is one. A bucket may be saved without its page."""
    if isinstance(record.get("data"), list):
        return record
    return {"data": [record]} if isinstance(record.get("results"), list) else None


def has_more(reply: Row) -> bool:
    said = reply.get("has_more")
    return bool(reply.get("next_page")) if said is None else said is True


def shortfalls(reply: Row) -> Iterator[Notice]:
    """What a page lacks that no other file can show."""
    if has_more(reply) and not reply["data"]:
        yield Notice(
            "partial_bill",
            "has_more is true, and the page is empty: save the next page in its place",
        )
    buckets = (item.get("results") for item in reply["data"] if isinstance(item, dict))
    if "data_refreshed_at" in reply and any(
        isinstance(found, list) and len(found) >= _MOST_GROUPS for found in buckets
    ):
        yield Notice(
            "partial_bill",
            f"this report keeps only the {_MOST_GROUPS} largest groups of a bucket, and one has as"
            " many: group by model alone, or ask /analytics/cost",
        )


def unwrapped(record: Row) -> Row:
    """A `flat` row, with the fields of its parts under their own names."""
    row = flat(record)
    for part in _PARTS:
        row |= flat(record.get(part))
    return row


def results(reply: Row) -> Iterator[Result]:
    seen: Counter[str] = Counter()
    for item in reply["data"]:
        if isinstance(item, dict) and "results" not in item:
            yield Result(unwrapped(item), _row_place(item, reply, seen))
            continue
        found = item.get("results") if isinstance(item, dict) else None
        times = flat(item)
        if found == []:
            yield Result(times, {"is_reply": True}, is_empty_bucket=True)
        for result in found if isinstance(found, list) else [{}]:
            yield Result(flat(result) | times, {"is_reply": True})


def _row_place(item: dict[str, Any], reply: Row, seen: Counter[str]) -> Line:
    """What tells a row from the others of its day, which may be on any page."""
    group = item["group"] if isinstance(item.get("group"), dict) else item
    names = {
        key: value
        for key, value in group.items()
        if isinstance(value, str | dict) and key not in _NOT_NAMES + _FIGURES
    }
    text = json.dumps([item.get("starting_at"), names], sort_keys=True, default=str)
    # Identities that the server cannot name are null, each on a row of its own.
    seen[text] += 1
    return {
        # Hashed, since an actor has an email address.
        "row_id": hashlib.sha256(f"{text}{seen[text]}".encode()).hexdigest()[:32],
        "grouped_by": ",".join(sorted(names)),
        "has_more": has_more(reply),
    }
