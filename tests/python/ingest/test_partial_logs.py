"""A saved reply whose next page is in no file is a `partial_log`. All records are made up."""

import gzip
import json
import zipfile
from datetime import UTC, datetime

import pytest


def at(minute):
    return datetime(2026, 8, 3, minute // 60, minute % 60, tzinfo=UTC)


def spend(minute):
    counts = {"prompt_tokens": 1, "completion_tokens": 1}
    return {"request_id": f"r{minute}", "startTime": str(at(minute)), "model": "m"} | counts


def observation(minute):
    named = {"id": f"o{minute}", "traceId": "t", "type": "GENERATION", "model": "m"}
    return named | {"startTime": str(at(minute)), "usageDetails": {"input": 1, "output": 1}}


def litellm(page, total, rows=2, **more):
    data = [spend(total + page * 2 + n) for n in range(rows)]
    sizes = {"total": total, "page_size": 2, "total_pages": -(-total // 2)}
    return {"data": data, "page": page} | sizes | more


def langfuse_by_number(page, total):
    meta = {"page": page, "limit": 2, "totalItems": total, "totalPages": -(-total // 2)}
    return {"data": [observation(total + page)], "meta": meta}


def langfuse(minutes, has_more):
    data = [observation(60 - minute) for minute in minutes]
    return {"data": data, "meta": {"cursor": "abc"} if has_more else {}}


def responses(minutes, has_more):
    usage = {"prompt_tokens": 1, "completion_tokens": 1}
    data = [
        {"id": f"c{minute}", "created": at(minute).timestamp(), "model": "m", "usage": usage}
        for minute in minutes
    ]
    return {"object": "list", "data": data, "last_id": "c", "has_more": has_more}


def bedrock(minutes, has_more):
    def event(minute):
        logged = {"modelId": "m", "timestamp": str(at(minute)), "requestId": f"r{minute}"}
        logged |= {"input": {"inputTokenCount": 1}, "output": {"outputTokenCount": 1}}
        stamp = int(at(minute).timestamp() * 1000)
        return {"logStreamName": "s", "timestamp": stamp, "message": json.dumps(logged)}

    return {"events": list(map(event, minutes))} | ({"nextToken": "abc"} if has_more else {})


def calls(minutes, has_more):
    counts = {"model": "m", "input_tokens": 1, "output_tokens": 1}
    results = [{"ts": str(at(minute))} | counts for minute in minutes]
    return {"results": results, "nextCursor": "abc" if has_more else None}


BY_NUMBER = {"litellm": litellm, "langfuse": langfuse_by_number}
BY_CURSOR = (langfuse, responses, bedrock, calls)


@pytest.fixture
def warned(folder):
    def warned(files):
        for name, replies in files.items():
            listed = replies if isinstance(replies, list) else [replies]
            folder.write(name, "\n".join(json.dumps(reply, indent=1) for reply in listed))
        rows = folder.load()
        assert not [row for row in rows if row["issue_kind"] == "unread_file"]
        return {
            row["source_file"]: row["issue_detail"]
            for row in rows
            if row["issue_kind"] == "partial_log"
        }

    return warned


@pytest.mark.parametrize(
    ("pages", "missing"),
    [
        ({"a": (1, 80)}, {"a": 2}),
        ({"a": (1, 2)}, {}),
        ({"a": (1, 6), "b": (2, 6), "c": (3, 6)}, {}),
        ({"a": (1, 6), "b": (2, 6)}, {"b": 3}),
        ({"a": (1, 6), "c": (3, 6)}, {"a": 2}),
        ({"b": (2, 4)}, {"b": 1}),
        ({"a": (1, 4), "copy": (1, 4), "b": (2, 4)}, {}),
        ({"1/reply": (1, 4), "2/reply": (2, 4)}, {}),
        # Calls came in during the pull.
        ({"a": (1, 4), "b": (2, 5), "c": (3, 6)}, {}),
        # Two pulls.
        ({"a": (1, 4), "b": (1, 3), "c": (2, 3)}, {"a": 2}),
        ({"a": (1, 40), "b": (2, 4)}, {"a": 2, "b": 1}),
    ],
)
def test_numbered_pages(warned, pages, missing):
    found = warned(
        {
            f"{tool}/{name}": reply(*numbers)
            for tool, reply in BY_NUMBER.items()
            for name, numbers in pages.items()
        }
    )
    assert set(found) == {f"{tool}/{name}" for tool in BY_NUMBER for name in missing}
    for name, detail in found.items():
        assert f"no file has page {missing[name.partition('/')[2]]}," in detail


def test_litellms_count_stops_short_so_a_full_page_has_more(warned):
    capped = {f"litellm/{page}": litellm(page, 4, total_is_capped=True) for page in (1, 2)}
    assert list(warned(capped)) == ["litellm/2"]
    assert list(warned({})) == ["litellm/2"], "the cache must give the same"
    assert warned({"litellm/3": litellm(3, 4, rows=0, total_is_capped=True)}) == {}


def test_pages_that_were_joined_or_appended_are_whole(warned):
    files = {
        "litellm/joined": litellm(1, 6, rows=6),
        "litellm/appended": [litellm(1, 4), litellm(2, 4)],
        "litellm/past the end": litellm(3, 4, rows=0),
        "litellm/short": [litellm(1, 50), litellm(2, 50) | {"page": 2.0, "total": "50"}],
    }
    [(name, detail)] = warned(files).items()
    assert (name, "no file has page 3" in detail) == ("litellm/short", True)


@pytest.mark.parametrize(
    ("pages", "partial"),
    [
        ({"a": ([1, 2], True)}, ["a"]),
        ({"a": ([1, 2], False)}, []),
        ({"z": ([1, 2], True), "a": ([3, 4], False)}, []),
        ({"z": ([1], True), "a": ([3], False)}, []),
        ({"z": ([1, 2], True), "a": ([3, 4], True)}, ["a"]),
        ({"a": ([1, 2], True), "b": ([], False)}, []),
        ({"a": ([], True)}, ["a"]),
        # The whole pull ends before the other starts, covers it, or is another account's.
        ({"a": ([1, 2], False), "b": ([5, 6], True)}, ["b"]),
        ({"a": ([1, 2], True), "b": ([1, 2, 3], False)}, []),
        ({"eu/a": ([1, 2], True), "us/b": ([3, 4], False)}, ["eu/a"]),
        # Only the names can show these gaps.
        ({"page-1": ([1, 2], True), "page-3": ([5, 6], False)}, ["page-1"]),
        (
            {"mon_page1": ([1], True), "tue_page1": ([5], True), "tue_page2": ([6], False)},
            ["mon_page1"],
        ),
        ({"1001-page-0": ([1, 2], True), "1002-page-1": ([3, 4], False)}, []),
    ],
)
def test_pages_by_cursor(warned, pages, partial):
    found = warned(
        {
            f"{reply.__name__}/{name}": reply(*page)
            for reply in BY_CURSOR
            for name, page in pages.items()
        }
    )
    assert set(found) == {f"{reply.__name__}/{name}" for reply in BY_CURSOR for name in partial}


def test_replies_in_one_file_a_gzip_or_a_zip(folder, warned):
    pull = [responses([1, 2], True), responses([3, 4], True), responses([], False)]
    assert warned({"responses/a": pull}) == {}
    assert folder.query("select count(*), count(problem) from raw.r_calls") == [(4, 0)]
    page = json.dumps(calls([1], True))
    folder.path("calls/gz/a.json.gz").write_bytes(gzip.compress(page.encode()))
    with zipfile.ZipFile(folder.path("calls/zip/a.zip"), "w") as archive:
        archive.writestr("a.json", page)
    assert list(warned({"responses/a": pull[:2]})) == [
        "calls/gz/a.json.gz",
        "calls/zip/a.zip",
        "responses/a",
    ]


def test_a_calls_own_fields_are_no_paging(warned):
    call = calls([1], False)["results"][0] | {"data": [{}], "has_more": True, "page": 1}
    assert warned({"calls/a": call | {"total_pages": 9}}) == {}


def test_a_providers_bill_is_left_to_its_own_rule(folder):
    bucket = {"start_time": 1785715200, "end_time": 1785801600, "results": []}
    folder.write("openai_bills/a.json", json.dumps({"data": [bucket], "has_more": True}))
    assert [row["issue_kind"] for row in folder.load()] == [None, "partial_bill"]
