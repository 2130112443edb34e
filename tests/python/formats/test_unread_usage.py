"""Counts in a call log are read, or repeat what is read, or are reported."""

import csv
import io
import json

import pyarrow as pa
import pytest

from llm_ledger.ingest.logs.readers import calls
from llm_ledger.ingest.reader import Unreadable

CALL = {"ts": "2026-08-03T10:00:00Z", "model": "m", "input_tokens": 1000, "output_tokens": 100}


@pytest.fixture(params=["csv", "json", "large csv", "large json", "parquet"])
def read(request, read_file):
    if request.param.startswith("large"):
        request.getfixturevalue("large_file_routes")

    def read(*changes):
        records = [CALL | change for change in changes]
        names = list({name: None for record in records for name in record})
        if request.param == "parquet":
            columns = {name: [record.get(name) for record in records] for name in names}
            return read_file(calls, pa.table(columns))
        if request.param.endswith("json"):
            return read_file(calls, records)
        text = io.StringIO()
        writer = csv.DictWriter(text, names, lineterminator="\n")
        writer.writeheader()
        for record in records:
            objects = {name: json.dumps(v) for name, v in record.items() if isinstance(v, dict)}
            writer.writerow(record | objects)
        return read_file(calls, text.getvalue())

    return read


def found(result):
    assert {notice.kind for notice in result[1]} <= {"assumed_usage"}
    return {notice.detail.split("`")[1]: notice.row_count for notice in result[1]}


def test_a_cache_count_under_any_name_is_refused(read):
    for change, name in [
        ({"cached_input": 900}, "cached_input"),
        ({"Cache Read": "1,200"}, "cache_read"),
        ({"cached": 900}, "cached"),
        ({"cache_hits": 900}, "cache_hits"),
        ({"缓存命中": 900}, "缓存命中"),
        ({"cache_write": 50, "cached_tokens": 900}, "cache_write"),
        ({"usage": {"cache_read_input_tokens": 900}}, "usage.cache_read_input_tokens"),
        ({"response": {"usage": {"cachedContentTokenCount": 9}}}, "response.usage.cached_content"),
    ]:
        with pytest.raises(Unreadable, match=f"^{name}.* would be ignored"):
            read({}, change)


def test_other_counts_are_reported(read):
    counts = {
        "thinking_tokens": 100,
        "prompt_token_count": 900_000,
        "audio_seconds": 0.5,
        "num_searches": 1,
        "total_tokens": 1500,
    }
    nested = {"prompt_tokens_details": {"video_tokens": 7}, "usage": {"glacier_reads": 3}}
    assert found(read({}, counts | nested, counts, dict.fromkeys(counts, 0))) == {
        **dict.fromkeys(counts, 2),
        "prompt_tokens_details.video_tokens": 1,
        "usage.glacier_reads": 1,
    }


def test_what_is_no_count_or_repeats_one_passes(read):
    others = {
        **dict.fromkeys(("max_tokens", "latency_ms", "tokens_per_second", "cache_ttl"), 300),
        **dict.fromkeys(("time_to_first_token", "thinking_budget", "memory_usage", "token"), 9),
        **{"cache_enabled": True, "from_cache": 1, "cache_key": "123", "thinking": "Let me see"},
        **{"total_tokens": 1100, "cached_tokens": 900, "cached_input": 900, "uncached_input": 100},
        "usage": {"input_tokens": 100, "cache_read_input_tokens": 900, "cost": 2, "requests": 1},
        **dict.fromkeys(("cache_seed", "cache_type", "usage_date", "prompt_characters"), 420),
        **dict.fromkeys(("cache_hits", "cache_misses", "reasoning_steps", "business_units"), 3),
        "metadata": {"attempt": 2, "max_tokens": 50, "cache": {"hits": 12}},
        "response": "The cached_tokens: 5",
        "completion_tokens_details": {"text_tokens": 100, "accepted_prediction_tokens": 4},
    }
    assert found(read(others, {})) == {}


def test_one_missing_total_is_reported_where_others_have_it(read):
    no_output = {"output_tokens": None}
    excused = [
        no_output | {"model": "text-embedding-3-small"},
        no_output | {"status": "error"},
        no_output | {"total_tokens": 1000},
        no_output | {"input_tokens": None},
    ]
    assert found(read({}, *excused)) == {}
    assert found(read(no_output, no_output)) == {}
    assert found(read(no_output, {"input_tokens": None}, no_output, *excused)) == {
        "input_tokens": 1,
        "output_tokens": 2,
    }


def test_all_of_the_details_are_read(read):
    change = {
        "prompt_tokens_details": {
            "cached_tokens": 100,
            "cache_write_tokens": 200,
            "audio_tokens": 300,
            "image_tokens": 400,
        },
        "completion_tokens_details": {"reasoning_tokens": 60, "audio_tokens": 30},
    }
    expected = {
        "input_tokens": 1000,
        "cached_tokens": 100,
        "cache_write_tokens": 200,
        "input_audio_tokens": 300,
        "input_image_tokens": 400,
        "output_tokens": 100,
        "reasoning_tokens": 60,
        "output_audio_tokens": 30,
    }
    (row, _), notices = read(change, {})
    assert notices == []
    assert row.items() >= expected.items()
    assert calls.generic_fields(CALL | change).items() >= expected.items()


def test_details_that_the_totals_leave_out_are_added(read):
    rows, notices = read(
        {"completion_tokens_details": {"reasoning_tokens": 60}, "total_tokens": 1160},
        {"completion_tokens_details": {"reasoning_tokens": 60}, "total_tokens": 1100},
        {"completion_tokens_details": {"reasoning_tokens": 500}},
        {"prompt_tokens_details": {"cached_tokens": 900, "image_tokens": 400}},
    )
    assert [row["output_tokens"] for row in rows] == [160, 100, 600, 100]
    assert rows[3]["cached_image_tokens"] == 300
    assert [(notice.kind, notice.row_count) for notice in notices] == [("assumed_usage", 1)]


def test_details_as_pandas_writes_them_are_read_and_other_text_is_rejected(read):
    cells = ["{'cached_tokens': 900, 'audio_tokens': None}", "lots", '{"cached_tokens": -1}']
    rows, _ = read(*({"prompt_tokens_details": cell} for cell in cells))
    assert rows[0]["cached_tokens"] == 900
    assert [bool(row["problem"]) for row in rows] == [False, True, True]
