"""The envelope in which an API returns a list of records, and what it says of further pages."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import xxhash

from llm_ledger.ingest.formats.blocks import normalise
from llm_ledger.ingest.formats.records import json_records
from llm_ledger.ingest.formats.streams import open_bytes, zip_members
from llm_ledger.ingest.formats.values import BadValue, parse_time

_LISTS = ("data", "events", "results", "items", "records", "rows", "logs", "calls")
_NESTED = ("meta", "pagination", "paging", "page_info", "links")
_TOKENS = ("cursor", "next_cursor", "next_token", "next_page", "next_page_token", "next")
_FLAGS = ("has_more", "has_next", "has_next_page")
_ENVELOPE = {
    *(*_TOKENS, *_FLAGS, "total_pages", "previous"),
    *(*_LISTS, *_NESTED, "object", "first_id", "last_id", "total", "total_is_capped", "count"),
    *("page", "page_size", "limit", "offset", "searched_log_streams", "response_metadata"),
}
# An embedding response has a `data` list too, and a call may log its own page or cursor.
_OF_ONE_RECORD = frozenset({"id", "model", "usage", "ts", "timestamp", "date", "month"})
_TIMES = ("start_time", "created", "created_at", "timestamp", "ts")
_LIST_IN_HEAD = re.compile(rb'\s*[\[{].*?"(?:%b)"\s*:\s*\[' % "|".join(_LISTS).encode(), re.DOTALL)
# After so many records that are no replies, the file is taken for a plain log.
_GIVE_UP_AFTER = 100


class Page(msgspec.Struct, frozen=True, omit_defaults=True):
    """One reply. It holds no token and no id, so that it can be cached and quoted."""

    # Equal for two copies of one reply.
    digest: str
    has_more: bool
    # Of a listing whose pages are numbered.
    number: int | None = None
    page_count: int | None = None
    page_size: int | None = None
    total: int | None = None
    # The field that times its records, which tells two listings of one tool apart.
    timed_by: str | None = None
    # Of its first and last records, as they are listed.
    times: tuple[str, ...] = ()


def is_empty_reply(record: object) -> bool:
    """Whether a record is an envelope with nothing in it, such as `{"data": [], "total": 0}`."""
    return (
        isinstance(record, Mapping)
        and all(
            (name := normalise(key)) in _ENVELOPE and (name not in _LISTS or value in ([], None))
            for key, value in record.items()
        )
        and (not record or [] in record.values())
    )


def is_only_empty_replies(path: Path, may_have_more: bool) -> bool:
    with open_bytes(path) as stream:
        head = stream.peek()
    return (
        len(head) < 2**12
        and head.lstrip().startswith((b"{", b"["))
        and all(is_empty_reply(record) for _, record in json_records(path))
        and (may_have_more or not any(page.has_more for page in pages_in(path)))
    )


def lists_no_records(record: object) -> bool:
    """Whether a record is an envelope around values that are not records."""
    return isinstance(record, Mapping) and any(
        isinstance(items := record.get(name), list)
        and items
        and not any(isinstance(item, Mapping) for item in items)
        for name in _LISTS
    )


def pages_in(path: Path) -> Iterator[Page]:
    """The replies in a file. One that does not start with a list is not parsed."""
    for member in zip_members(path, _LIST_IN_HEAD.match):
        with open_bytes(member) as stream:
            if not _LIST_IN_HEAD.match(stream.peek()):
                continue
        others = 0
        for _, record in json_records(member, dict[str, msgspec.Raw]):
            if isinstance(record, dict) and (page := _page(record)):
                others = 0
                yield page
            elif (others := others + 1) == _GIVE_UP_AFTER:
                break


def _decoded(raw: msgspec.Raw | None, type: Any = Any) -> Any:
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        return raw and msgspec.json.decode(raw, type=type)


def _by_name(record: Mapping[str, Any] | None) -> dict[str, Any]:
    return {normalise(key): value for key, value in (record or {}).items()}


def _page(record: Mapping[str, msgspec.Raw]) -> Page | None:
    fields = _by_name(record)
    if not _OF_ONE_RECORD.isdisjoint(fields):
        return None
    for name in _LISTS:
        if (items := _decoded(fields.get(name), list[msgspec.Raw])) is not None:
            break
    else:
        return None
    said = {key: _decoded(fields[key]) for key in fields.keys() & _ENVELOPE if key not in _LISTS}
    for nested in _NESTED:
        said |= _by_name(_decoded(fields.get(nested), dict[str, Any]))
    number, page_count = _whole(said, "page"), _whole(said, "total_pages")
    page_size, total = _whole(said, "page_size", "limit"), _whole(said, "total", "total_items")
    if page_count is None and total is not None and page_size:
        page_count = math.ceil(total / page_size)
    if number is None or page_count is None:
        number, has_token = None, any(map(said.get, _TOKENS))
        has_more = next((said[flag] is True for flag in _FLAGS if flag in said), has_token)
    elif said.get("total_is_capped") is True:  # LiteLLM stops counting at 10,000 rows
        has_more = len(items) >= (page_size or 1)
    else:
        # Someone may have joined all the pages under the first one's envelope.
        has_more = number < page_count and (total is None or len(items) < total)
    digest = xxhash.xxh3_64_hexdigest(fields[name])
    return Page(digest, has_more, number, page_count, page_size, total, *_timing(items))


def _whole(said: Mapping[str, Any], *names: str) -> int | None:
    for name in names:
        if re.fullmatch("[0-9]{1,15}", digits := str(said.get(name)).removesuffix(".0")):
            return int(digits)
    return None


def _timing(items: list[msgspec.Raw]) -> tuple[str | None, tuple[str, ...]]:
    ends = [_by_name(_decoded(item, dict[str, msgspec.Raw])) for item in items[:1] + items[-1:]]
    for name in _TIMES if ends else ():
        with suppress(BadValue):
            if all(name in end for end in ends):
                return name, tuple(parse_time(_decoded(end[name]))[0].isoformat() for end in ends)
    return None, ()
