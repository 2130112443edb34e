import json
import os
import shutil
import time
from datetime import date, datetime
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from llm_ledger.ingest import one_file, parse, walk
from llm_ledger.ingest.cache import index as cache
from llm_ledger.ingest.folder import load
from llm_ledger.ingest.reader import Notice, Reader
from llm_ledger.schema import CALLS, SHAPES

HEADER = "ts,model,input_tokens,output_tokens\n"
CALLS_BY_FILE = "select source_file, input_tokens from raw.r_calls order by all"


def log(*inputs):
    return HEADER + "".join(f"2026-08-03T10:00:00Z,flat,{count},0\n" for count in inputs)


def typed_log(**columns):
    ts = pa.array([datetime(2026, 8, 3, 10)])
    return pa.table({"ts": ts, "model": ["m"], "input_tokens": [1], "output_tokens": [0]} | columns)


@pytest.fixture
def use_reader(monkeypatch):
    return lambda reader: monkeypatch.setattr(walk, "_find_reader", lambda folder: reader)


def test_the_views_have_their_shapes_with_no_files_and_with_some(folder):
    folder.write("calls/a.csv", log(1))
    for options in ({"data_dir": None}, {}):
        folder.load(**options)
        for name, shape in SHAPES.items():
            found = folder.session.table(f"raw.r_{name}").to_arrow_table().schema
            key = [("log_folder", pa.string()), ("row_key", pa.int64())] * (name == "calls")
            assert found == pa.schema([("source_file", pa.string()), *shape, *key])


def test_what_nothing_reads_is_named_and_clutter_is_not(folder):
    for name in ("calls/a.csv", "Calls/2026/b.CSV", "cals/c.csv", "d.csv", "closed/2026-07/e.csv"):
        folder.write(name, log(1))
    for name in ("README.md", "calls/.DS_Store", "calls/~$a.xlsx", ".git/config", "calls/notes"):
        folder.write(name, "junk")
    folder.write("calls/new.jsonl", "")
    folder.path("calls/gone.csv").symlink_to("nowhere")
    folder.path("calls/loop").symlink_to(folder.data)
    issues = folder.issues()
    assert set(issues) == {"cals/c.csv", "d.csv", "calls/notes", "calls/gone.csv"}
    assert "is calls meant?" in issues["cals/c.csv"]
    assert folder.query(CALLS_BY_FILE) == [("Calls/2026/b.CSV", 1), ("calls/a.csv", 1)]


def test_a_missing_folder_and_an_empty_run_show_no_calls_and_keep_the_cache(folder):
    folder.write("calls/a.csv", log(1))
    folder.load()
    before = folder.cached()
    (missing,) = folder.load(data_dir="dta")
    assert (missing["source_file"], missing["issue_kind"]) == ("dta", "unread_file")
    assert folder.query(CALLS_BY_FILE) == []
    assert folder.load(is_empty_run=True) == []
    assert folder.cached() == before != {}


def test_a_database_in_memory_works_too(folder):
    folder.write("calls/a.csv", log(1))
    with duckdb.connect() as session:
        load(session, str(folder.data), "memory", "raw", "r_")
        assert session.sql(CALLS_BY_FILE).fetchall() == [("calls/a.csv", 1)]


def test_a_later_load_parses_only_what_changed_and_misses_no_change(folder, large, monkeypatch):
    monkeypatch.setattr(cache, "_SETTLED_NS", 0)
    folder.write("calls/a.csv", log(1))
    folder.write("calls/b.csv", log(2))
    folder.load()
    first = folder.cached()
    folder.load()
    assert folder.cached() == first

    edited = folder.path("calls/b.csv")
    status = edited.stat()
    time.sleep(0.02)
    folder.write("calls/b.csv", log(3))
    os.utime(edited, ns=(status.st_atime_ns, status.st_mtime_ns))
    folder.write("calls/copy.csv", log(3))
    folder.load()
    assert folder.query(CALLS_BY_FILE) == [
        ("calls/a.csv", 1),
        ("calls/b.csv", 3),
        ("calls/copy.csv", 3),
    ]
    assert len(first.items() & folder.cached().items()) == 1

    edited.unlink()
    folder.write("calls/copy.csv", "broken")
    assert list(folder.issues()) == ["calls/copy.csv"]
    assert folder.query(CALLS_BY_FILE) == [("calls/a.csv", 1)]
    assert len(folder.cached()) == 1


@pytest.mark.parametrize("pattern", ["*.parquet", "index.json"])
def test_a_damaged_cache_is_made_again(folder, either_size, pattern):
    folder.write("calls/a.csv", log(1))
    folder.load()
    next(folder.cache.rglob(pattern)).write_text("damaged")
    folder.load()
    assert folder.query(CALLS_BY_FILE) == [("calls/a.csv", 1)]


def test_new_code_reads_everything_again(folder, monkeypatch):
    folder.write("calls/a.csv", log(1))
    folder.load()
    before = folder.cached()
    monkeypatch.setattr(cache, "_code_digest", lambda: "newer")
    folder.load()
    assert len(folder.cached()) == 1
    assert folder.cached().keys().isdisjoint(before)


@pytest.mark.parametrize(
    ("edited", "is_read_again"),
    [
        ("pages/charts.py", False),
        ("cli.py", False),
        ("schema.py", True),
        ("ingest/formats/values.py", True),
        ("ingest/logs/spans/calls.sql", True),
    ],
)
def test_only_the_code_that_reads_files_is_in_the_key(tmp_path, monkeypatch, edited, is_read_again):
    package = Path(cache.__file__).parents[2]
    copy = shutil.copytree(package, tmp_path / "copy", ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(cache, "__file__", str(copy / Path(cache.__file__).relative_to(package)))
    digest = cache._code_digest.__wrapped__
    before = digest()
    with (copy / edited).open("a") as file:
        file.write("\n")
    assert (digest() != before) == is_read_again


def test_nothing_that_an_earlier_release_stored_outlives_a_load(folder, either_size, monkeypatch):
    key = "sk-" + "Ab1" * 16
    folder.write("calls/a.csv", f"api_key,{HEADER}{key},2026-08-03,m,1,0\n")

    def holders():
        files = (file for file in folder.cache.rglob("*") if file.is_file())
        return [file for file in files if key.encode() in file.read_bytes()]

    with monkeypatch.context() as earlier:
        earlier.setattr(cache, "_code_digest", lambda: "earlier")
        earlier.setattr(one_file, "screened", lambda batch: (batch, {}))
        folder.load()
    holders()[0].with_name("killed.tmp").write_text(key)
    folder.load()
    assert holders() == []


def test_typed_parquet_is_read_in_place_whatever_its_types_and_path(folder, large):
    nanoseconds = [1785751200_999_999_999]
    for name, table in {
        "a[1]": typed_log(user=pa.array([7], pa.int8()), input_tokens=pa.array([1], pa.int8())),
        "a1": typed_log(user=["007"], input_tokens=[2**40]),
        "b": typed_log(ts=pa.array(nanoseconds, pa.timestamp("ns", "Asia/Shanghai"))),
        "c": typed_log(ts=pa.array([1785751200_000], pa.timestamp("ms", "UTC"))),
        "team=x/d": typed_log(ts=[date(2026, 8, 3)], team=pa.array(["y"]).dictionary_encode()),
    }.items():
        pq.write_table(table, folder.path(f"calls/{name}.parquet"))
    assert folder.issues() == {}
    assert folder.cached() == {}
    assert folder.query(
        "select logged_at::text, clock, input_tokens, user_id, team"
        " from raw.r_calls order by source_file"
    ) == [
        ("2026-08-03 10:00:00", "local", 2**40, "007", None),
        ("2026-08-03 10:00:00", "local", 1, "7", None),
        ("2026-08-03 10:00:00.999999", "utc", 1, None, None),
        ("2026-08-03 10:00:00", "utc", 1, None, None),
        ("2026-08-03 00:00:00", "date", 1, None, "y"),
    ]


def test_parquet_that_needs_checks_gets_them(folder, either_size):
    for name, table in {
        "a": typed_log(input_tokens=[1.5]),
        "b": typed_log(ts=pa.array([None], pa.timestamp("us"))),
        "c": typed_log(input_tokens=pa.array([2**63], pa.uint64())),
        "d": typed_log(file_row_number=[9], user=[7.0]),
        "e": typed_log(cache_creation_input_tokens=[1]),
    }.items():
        pq.write_table(table, folder.path(f"calls/{name}.parquet"))
    assert list(folder.issues()) == ["calls/e.parquet"]
    assert folder.query(
        "select split_part(problem, ' is ', 1), source_row, user_id"
        " from raw.r_calls order by source_file"
    ) == [
        ("input_tokens: '1.5'", 1, None),
        ("ts:", 1, None),
        (f"input_tokens: '{2**63}'", 1, None),
        (None, 1, "7"),
    ]


def test_a_row_key_finds_its_row_again(folder, either_size):
    folder.write("calls/a.csv", log(1, 2))
    folder.write("calls/b.csv", log(3, 4))
    folder.write("calls/c.csv", log(5).replace("Z", ""))
    pq.write_table(typed_log(input_tokens=[6]), folder.path("calls/d.parquet"))
    folder.load()
    rows = folder.query("select row_key, source_file, input_tokens from raw.r_calls")
    assert len(rows) == 6
    for key, name, count in rows:
        assert 0 <= key < 2**61
        assert folder.query(f"select input_tokens from raw.r_calls where row_key = {key}") == [
            (count,)
        ]
        where = f"source_file = '{name}' and input_tokens = {count}"
        assert folder.query(f"select row_key from raw.r_calls where {where}") == [(key,)]


@pytest.mark.parametrize(
    "type",
    [*map(pa.timestamp, ["s", "ms", "us", "ns"]), pa.timestamp("us", "Asia/Tokyo"), pa.date32()],
    ids=str,
)
def test_a_file_is_dated_by_its_earliest_call(folder, either_size, type):
    times = pa.array([datetime(2026, 8, 5), datetime(2026, 8, 3, 23, 59, 59)]).cast(type)
    table = pa.concat_tables([typed_log(ts=times[:1]), typed_log(ts=times[1:])])
    pq.write_table(table, folder.path("calls/a.parquet"), row_group_size=1)
    assert [str(row["first_call_date"]) for row in folder.load()] == ["2026-08-03"]


def test_a_file_with_an_unreadable_time_may_bear_on_any_day(folder, either_size):
    folder.write("calls/a.csv", log(1) + "\nsoon,m,1,1\n")
    [row] = folder.load()
    assert (row["row_count"], row["first_call_date"]) == (2, None)


def test_a_later_file_changes_no_key_of_an_earlier_one(folder, either_size):
    keys = "select row_key from raw.r_calls where source_file = 'calls/z.csv'"
    folder.write("calls/z.csv", log(1, 2))
    [before] = folder.load()
    keys_before = folder.query(keys)
    folder.write("calls/a.csv", log(3).replace("2026-08", "2026-09"))
    assert (folder.load()[1], folder.query(keys)) == (before, keys_before)


def test_many_small_files_are_read_by_workers_and_packed(folder, monkeypatch):
    monkeypatch.setattr(parse, "LEAST_FOR_WORKERS", 0)
    expected = [(f"calls/{number:02}.csv", number) for number in range(40)]
    for name, number in expected:
        folder.write(name, log(number))
    folder.write("calls/bad.csv", "junk")
    assert list(folder.issues()) == ["calls/bad.csv"]
    assert folder.query(CALLS_BY_FILE) == expected
    assert len(folder.cached()) == 1
    before = folder.cached("arrow")
    folder.path(expected.pop()[0]).unlink()
    folder.load()
    assert len(before.items() & folder.cached("arrow").items()) == 39
    assert folder.query(CALLS_BY_FILE) == expected


def test_combined_rows_get_the_same_keys_in_whatever_order_they_come(folder, use_reader):
    def read(path):
        yield pa.record_batch({"source_row": range(50), "input_tokens": range(50)})

    use_reader(Reader("calls", read, lambda rows: rows.order("random()")))
    folder.write("calls/a", "")
    keys = "select row_key, input_tokens from raw.r_calls order by all"
    folder.load()
    before = folder.query(keys)
    shutil.rmtree(folder.cache)
    folder.load()
    assert folder.query(keys) == before
    assert len(before) == 50


def test_combine_sees_the_whole_folder_and_its_warnings_outlive_the_cache(
    folder, either_size, use_reader
):
    def read(path):
        yield Notice("stale", "from read", 2)
        yield pa.record_batch({"source_row": [1], "size": [int(path.read_text())]})

    def combine(rows):
        return rows.select("""
            source_file, source_row, (sum(size) over ())::bigint as input_tokens,
            size = 2 as notice_only, if(size = 2, 'duplicate', null) as notice_kind,
            'from combine' as notice_detail
        """)

    use_reader(Reader("calls", read, combine))
    folder.write("calls/a", "1")
    folder.write("calls/b", "2")
    for _ in range(2):
        listed = [(row["row_count"], row["issue_kind"], row["issue_rows"]) for row in folder.load()]
        stale = (None, "stale", 2)
        assert listed == [(1, None, None), stale, (0, None, None), stale, (None, "duplicate", 1)]
        assert folder.query(CALLS_BY_FILE) == [("calls/a", 3)]
    folder.write("calls/b", "5")
    folder.load()
    assert folder.query(CALLS_BY_FILE) == [("calls/a", 6), ("calls/b", 6)]


def test_a_reader_that_fails_midway_leaves_no_rows_and_quotes_nothing(
    folder, either_size, use_reader
):
    def read(path):
        yield pa.RecordBatch.from_pylist([{"source_row": 1}], CALLS)
        int(path.read_text())

    use_reader(Reader("calls", read))
    folder.write("calls/a", "secret")
    detail = folder.issues()["calls/a"]
    assert "ValueError" in detail
    assert "secret" not in detail
    assert folder.query(CALLS_BY_FILE) == []
    assert [file.name for file in folder.cache.rglob("*.*") if file.is_file()] == ["index.json"]


def test_a_long_read_shows_progress(folder, use_reader, monkeypatch, capsys):
    monkeypatch.setattr(parse, "PROGRESS_SECONDS", 0.01)
    use_reader(Reader("calls", lambda path: time.sleep(0.3) or []))
    folder.write("calls/a", "")
    folder.load()
    assert "Reading files: 0 of 1 done" in capsys.readouterr().err


def test_no_prompt_reaches_the_cache_the_views_or_a_message(folder, either_size):
    prompt = "SECRET, and more of what the user typed into the box"
    record = {"ts": 1785751200, "model": "m", "input_tokens": 1, "output_tokens": 0}
    line = json.dumps(record | {"prompt": prompt, "messages": [{"content": prompt}]}) + "\n"
    folder.write("calls/large.jsonl", line * 5000 + line[:-20])
    folder.write("calls/nested.jsonl", json.dumps(record | {"user": {"said": prompt}}))
    folder.write("calls/misplaced.jsonl", json.dumps(record | {"ts": prompt}))
    folder.write(
        "calls/shifted.csv", f'prompt,{HEADER}"{prompt}",1785751200,m,1,0\n{prompt},1,m,1,0'
    )
    folder.write("calls/prose.txt", prompt)
    pq.write_table(typed_log(prompt=[prompt]), folder.path("calls/typed.parquet"))
    pq.write_table(typed_log(prompt=[prompt], user=[7.0]), folder.path("calls/untyped.parquet"))
    seen = repr(folder.load()) + repr(folder.query("from raw.r_calls"))
    assert folder.query("select count(*), count(problem) from raw.r_calls") == [(5007, 4)]
    assert "secret" not in seen.lower()
    for file in folder.cache.rglob("*"):
        assert file.is_dir() or b"secret" not in file.read_bytes().lower()
