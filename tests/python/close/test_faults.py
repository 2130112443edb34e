"""No fault changes a closed month or posts a false restatement. With LLM_LEDGER_KILLS set, a
close and a reopening are killed at every step."""

import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

import duckdb
import pytest
import yaml
from ledger import ROOT
from pyarrow.parquet import ParquetFile

from llm_ledger.close.archive import read_closes
from llm_ledger.close.checksums import Checksums

EVERY_STEP = "LLM_LEDGER_KILLS" in os.environ
HEADER = "ts,model,team,input_tokens,output_tokens"


@contextmanager
def restored(books):
    """Puts back the data folder, the database and the vars, with the files' times."""
    saved, variables = Path(mkdtemp(dir=books.data.parent)), dict(books.vars)
    shutil.copytree(books.data, saved / "data")
    shutil.copy(books.database, saved / "database")
    try:
        yield
    finally:
        shutil.rmtree(books.data, ignore_errors=True)
        shutil.copytree(saved / "data", books.data)
        shutil.copy(saved / "database", books.database)
        books.database.with_suffix(".duckdb.wal").unlink(missing_ok=True)
        books.vars = variables
        shutil.rmtree(saved)


@pytest.fixture(scope="module")
def built(parsed_books):
    """June is closed and its log has expired. July and August are built and open."""
    books = parsed_books
    books.reset()
    books.write("calls/june.csv", f"{HEADER}\n2026-06-10T10:00Z,flat,a,1000,0")
    books.write("costs/gpu.csv", "date,amount,currency,feature,team\n2026-08-31,8,USD,gpu,a")
    books.build()
    books.close("2026-06")
    (books.data / "calls/june.csv").unlink()
    duckdb.connect().sql(f"""
        from (values
            ('2026-07-10T10:00Z', 'flat', 'a', 2000, 0), ('2026-08-10T10:00Z', 'flat', 'b', 4000, 0)
        ) as calls({HEADER})
    """).write_parquet(str(books.data / "calls/later.parquet"))
    books.build()
    books.expected = books.journal()
    assert [line[-1] for line in books.expected] == [1, 2, 8, 4]
    return books


@pytest.fixture
def books(built):
    with restored(built):
        yield built


def closes(books):
    return read_closes(books.closed, Checksums({}))


def archived(books):
    """The tables of the last close, but for its time."""
    with duckdb.connect() as database:
        return {
            name: database.from_arrow(ParquetFile(path).read()).order("all").fetchall()
            for name, path in closes(books)[-1].files.items()
            if name.endswith(".parquet") and name != "months.parquet"
        }


def is_query(event):
    return event.info.name == "SQLQuery"


def killed(books, work, at_step):
    """Whether `work` was killed, just before its nth change to closed/."""

    def watched():
        steps = iter(range(at_step, -(10**6), -1))

        def watch(event, arguments):
            is_change = event in ("os.rename", "os.mkdir") or (
                event == "open" and arguments[1] == "w"
            )
            if is_change and str(arguments[0]).startswith(str(books.closed)) and not next(steps):
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(watch)
        work()

    child = books.apart(watched)
    child.join(300)
    assert child.exitcode in (0, -signal.SIGKILL)
    return bool(child.exitcode)


def test_a_killed_close_leaves_all_or_nothing(books):
    with restored(books):
        books.close("2026-08")
        whole = archived(books)
    outcomes = set()
    for step in count() if EVERY_STEP else (4, 11, 12):
        with restored(books):
            if not killed(books, lambda: books.close("2026-08"), step):
                break
            names = [close.name for close in closes(books)]
            assert names in (["2026-06"], ["2026-06", "2026-08"])
            outcomes.add(names[-1])
            printed = books.close("2026-08", fails="2026-08" in names)
            assert "already closed" in printed or "Closed 2026-07 to 2026-08: USD 14.00" in printed
            assert archived(books) == whole
    assert outcomes == {"2026-06", "2026-08"}


def test_a_full_disk_closes_nothing(books):
    def close():
        def fill_disk(event):
            if is_query(event) and '"kind": "write"' in event.data.sql:
                resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

        printed = books.close("2026-08", fails=True, on_event=fill_disk)
        assert re.search("Cannot close 2026-08: .*months.parquet", printed)

    child = books.apart(close)
    child.join(300)
    assert child.exitcode == 0
    assert sorted(path.name for path in books.closed.iterdir()) == ["2026-06", "index.csv"]
    # Months can still be closed one by one, from one build.
    books.close("2026-07")
    assert "Closed 2026-08: USD 12.00" in books.close("2026-08")
    assert [close.name for close in closes(books)] == ["2026-06", "2026-07", "2026-08"]


def test_the_last_close_is_reopened_whole_and_kept_even_if_that_is_killed(books):
    books.close("2026-08")
    sealed = archived(books)
    assert "that is 2026-07 to 2026-08" in books.reopen("2026-06", fails=True)
    assert "2026-09: it is not closed" in books.reopen("2026-09", fails=True)
    for step in count() if EVERY_STEP else (7,):
        with restored(books):
            if not killed(books, lambda: books.reopen("2026-08"), step):
                break
            assert archived(books) == sealed

    assert "Reopened 2026-07 to 2026-08" in books.reopen("2026-07", reason="it's a mistake")
    [note] = books.closed.glob("reopened/2026-08_*.json")
    assert "it's a mistake" in note.read_text()
    assert (note.with_suffix("") / "journal.parquet").exists()
    assert "reopened since" in books.close("2026-08", fails=True)
    books.build()
    assert books.query("select closed_in from dim_llm__closed_months") == [("2026-06",)]
    assert books.journal() == books.expected


def test_a_close_that_alone_holds_rows_is_reopened_only_by_force(books):
    printed = books.reopen("2026-06", fails=True)
    assert "calls/june.csv: 1 of its rows" in printed and "--force" in printed
    assert len(closes(books)) == 1
    assert "Reopened 2026-06." in books.reopen("2026-06", force=True)
    assert closes(books) == books.query("from raw_llm__closed_seals") == []


def test_a_log_that_has_gone_since_the_build_stops_a_reopening(books):
    books.close("2026-07")
    (books.data / "calls/later.parquet").unlink()
    assert "calls/later.parquet" in books.reopen("2026-07", fails=True)


def test_a_second_build_waits_its_turn_and_a_killed_one_cannot_be_closed(books):
    reached, reaching = os.pipe()

    def pause(event):
        if is_query(event) and re.search("create .*rpt_llm__data_issues", event.data.sql):
            os.write(reaching, b"!")
            threading.Event().wait()

    first = books.apart(lambda: books.build(on_event=pause))
    os.close(reaching)
    try:
        assert os.read(reached, 1)
        assert "lock" in books.build(fails=True)
    finally:
        first.kill()
        first.join()
        os.close(reached)
    assert "did not finish" in books.close("2026-08", fails=True)
    books.build()
    assert books.journal() == books.expected


def test_a_reader_that_holds_the_database_stops_the_close(books):
    hold = (
        "import duckdb, sys; held = duckdb.connect(sys.argv[1], True); print(flush=True); input()"
    )
    command = [sys.executable, "-c", hold, books.database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as reader:
        reader.stdout.readline()
        printed = books.close("2026-08", fails=True)
        reader.communicate(b"\n")
    assert "lock" in printed and str(reader.pid) in printed
    assert not (books.closed / "2026-08").exists()


def test_an_empty_build_cannot_be_closed_and_forgets_no_close(books):
    books.build("--empty")
    assert "--empty" in books.close("2026-08", fails=True)
    assert books.query("select closed_in from raw_llm__closed_seals") == [("2026-06",)]


def test_a_folder_without_the_closes_does_not_look_like_open_books(books):
    shutil.rmtree(books.closed)
    assert "closed has changed" in books.close("2026-08", fails=True)
    assert "This database saw 2026-06 closed" in books.build(fails=True)
    assert books.journal() == books.expected
    assert "the last build has errors" in books.close("2026-08", fails=True)


def test_another_time_zone_fails_and_a_later_start_restates_nothing(books):
    books.vars |= {"llm_timezone": "Asia/Tokyo"}
    assert "closed with llm_timezone UTC" in books.build("-s", "int_llm__late_issues+", fails=True)
    del books.vars["llm_timezone"]
    books.vars |= {"llm_start_date": "2026-06-15", "llm_chargeback_from": "2026-06-01"}
    books.build()
    assert books.journal() == books.expected
    modes = books.query("select distinct month(posting_month), mode from rpt_llm__chargeback")
    assert sorted(modes) == [(6, "showback"), (7, "chargeback"), (8, "chargeback")]


@pytest.mark.parametrize(
    ("month", "reason", "why"),
    [
        ("August", "late", "name the month"),
        ("2099-01", "late", "not over"),
        ("2026-05", "late", "already closed through 2026-06"),
        ("2026-08", " ", "2026-07 acme flat: pending"),
    ],
)
def test_a_month_is_refused(books, month, reason, why):
    printed = books.close(month, reason, fails=True)
    assert why in printed
    assert "Compilation Error" not in printed and "called by" not in printed


def test_other_vars_are_refused(books):
    books.vars["llm_log_timezone"] = "Asia/Tokyo"
    assert "llm_log_timezone was not set" in books.close("2026-08", fails=True)


def test_every_var_is_compared():
    declared = yaml.safe_load((ROOT / "dbt_project.yml").read_bytes())["vars"]
    [listed] = re.findall(r"for name in '([^']+)'", (ROOT / "macros/close/build.sql").read_text())
    assert listed.split() == sorted(declared)


def test_a_changed_seed_is_refused(books, monkeypatch):
    parsed = books.manifest.flat_graph["nodes"]["seed.llm_ledger.llm_owners"]
    monkeypatch.setitem(parsed["checksum"], "checksum", "another")
    assert "llm_owners.csv has changed" in books.close("2026-08", fails=True)


def test_inputs_that_came_went_or_changed_are_named(books):
    books.write("calls/new.csv", HEADER)
    books.write("calls/.hidden/README.md", "No input.")
    books.write("calls/.hidden/readme-bot.csv", HEADER)
    (books.data / "costs/gpu.csv").unlink()
    later = books.data / "calls/later.parquet"
    later.write_bytes(later.read_bytes()[::-1])
    listed = books.close("2026-08", fails=True).split()
    assert [word for word in listed if word.startswith(("calls/", "costs/"))] == [
        "calls/.hidden/readme-bot.csv",
        "calls/later.parquet",
        "calls/new.csv",
        "costs/gpu.csv",
    ]


@pytest.mark.parametrize(
    ("table", "why"),
    [("fct_llm__journal", "rebuilt on its own"), ("int_llm__usage_daily", "calls of these days")],
)
def test_tables_that_do_not_tie_are_refused(books, table, why):
    with duckdb.connect(books.database) as database:
        database.execute(f"delete from {table} where team = 'b'")
    assert why in books.close("2026-08", fails=True)
    assert len(closes(books)) == 1
