"""A made-up project that fails, is copied, is moved and is closed, all in awkward folders."""

import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import duckdb
import pytest
from ledger import Ledger, lines

from llm_ledger.cli import main

KEY = "sk-proj-MADEUPmadeupMADEUPmadeup0001"
BARE_KEY = "0123456789abcdef0123456789abcdef"
ID = "fedcba9876543210fedcba9876543210"
HEADER = "request_id,ts,model,api_key,input_tokens,output_tokens,logged_cost"
PRICES = "provider,model,currency,input_per_mtok,output_per_mtok\nacme,flat,USD,{0},{0}\n"
FILES = {
    "data/calls/log.csv": f"""
        {HEADER}
        r1,2026-08-03T10:00:00Z,flat,{KEY},100000,0,
        r2,2026-08-03T11:00:00Z,flat,{BARE_KEY},7000,0,
        {ID},2026-08-03T12:00:00Z,flat,,9000,0,
        r4,2026-08-03T13:00:00Z,flat,{KEY},,,0.25
    """,
    "seeds/llm_price_overrides.csv": PRICES.format(1000),
    "seeds/llm_owners.csv": f"match_on,value,team\nAPI_KEY, {KEY} ,search",
    "seeds/llm_exclusions.csv": f"""
        match_on,value,reason,approved_by
        api_key,{BARE_KEY},a test key,ann
        request_id,{ID},sent with {KEY},ann
    """,
    "seeds/llm_budgets.csv": "scope,name,monthly_amount\nteam,search,80",
}
FAULTS = {
    **{
        f"data/calls/bad/{day:02}.csv": f"{HEADER}\nb{day},2026-07-{day:02}T10:00:00Z,zzyzx-1,,1,0,"
        for day in range(1, 21)
    },
    "data/calls/bad/other.csv": f"{HEADER}\no,2026-07-01T10:00:00Z,zzyzx-2,,1,0,",
    "data/calls/bad/rows.csv": "\n".join(
        [HEADER, *(f"x{n},2026-07-01T10:00:00Z,flat,,lots{n},0," for n in range(20))]
    ),
    "data/calls/bad/markup.csv": f"{HEADER}\nm,2026-07-01T10:00:00Z,{{{{7*7}}}}\x1b[2j,,1,0,",
    "seeds/llm_owners.csv": f"{FILES['seeds/llm_owners.csv']}\napikey,{BARE_KEY},search",
}
HOLD = "import duckdb, sys; held = duckdb.connect(sys.argv[1], True); print(flush=True); input()"


def write(project, files):
    for name, text in files.items():
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text(lines(text), encoding="utf-8")


def start(project, program, *arguments):
    return subprocess.Popen(
        [Path(sys.executable).with_name(program), *arguments],
        cwd=project,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def run(project, *command, exits=0):
    process = start(project, *command)
    printed = process.communicate()[0]
    assert process.returncode == exits, printed
    return printed


def query(project, sql):
    with duckdb.connect(project / "llm_ledger.duckdb", read_only=True) as database:
        return database.sql(sql).fetchall()


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    folder = tmp_path_factory.mktemp("console")
    original, copy, moved = (folder / name for name in ("first", "copy [1]", 'it\'s "a" #1 *%?/b'))
    main(["init", str(original)])
    write(original, FILES | FAULTS)
    printed = {"failed": run(original, "llm-ledger", "build", exits=1)}

    shutil.copytree(original, copy, symlinks=True)
    write(original, {"seeds/llm_price_overrides.csv": PRICES.format(500)})
    shutil.rmtree(copy / "data/calls/bad")
    write(copy, FILES)
    printed["plain"] = run(copy, "dbt", "build", "--log-level-file", "debug")
    in_copy = query(copy, "select sum(cost) from fct_llm__calls")
    loaded = query(copy, "select input_per_mtok from llm_price_overrides")

    shutil.rmtree(original)
    moved.parent.mkdir()
    copy.rename(moved)
    printed["built"] = run(moved, "llm-ledger", "build")
    printed["refused"] = run(moved, "llm-ledger", "close", "2026-08", exits=1)
    printed["closed"] = run(moved, "llm-ledger", "close", "2026-08", "--reason", "no bill")
    return SimpleNamespace(
        project=moved,
        figures_in_copy=in_copy + loaded,
        printed=printed,
    )


def test_a_copy_uses_its_own_seeds_and_keeps_the_cached_parse(books):
    assert books.figures_in_copy == [(100.25,), ("1000",)]
    assert "partial pars" not in books.printed["plain"]


def test_a_moved_project_builds_and_closes_with_its_own_seeds(books):
    costs = query(books.project, "select team, sum(cost) from fct_llm__calls group by 1")
    assert costs == [("search", 100.25)]
    kept = books.project / "data/closed/2026-08/seeds/llm_price_overrides.csv"
    assert kept.read_text() == PRICES.format(1000)
    assert list(books.project.parents[1].iterdir()) == [books.project.parent]


def test_a_moved_clone_loads_its_own_seeds(tmp_path):
    clone = Ledger(tmp_path)
    clone.seed("llm_budgets", "scope,monthly_amount\ntotal,100")
    clone.seed("llm_owners", f"match_on,value,team\napi_key,{KEY},search")
    (clone.project / "seeds/yours/llm_exclusions.csv").write_text(f"api_key,{KEY}\n")
    clone.dbt("parse")
    clone.project = clone.project.rename(tmp_path / "moved")
    printed = clone.dbt("seed", "--select", "llm_budgets llm_owners llm_exclusions", fails=True)
    assert "partial pars" not in printed
    assert "llm_exclusions.csv must start with a header" in printed
    assert clone.query("select monthly_amount from llm_budgets") == [("100",)]
    assert clone.query("select left(value, 15) from llm_owners") == [("sk-proj...0001#",)]
    assert KEY not in printed and KEY.encode() not in clone.database.read_bytes()


def test_a_key_in_a_seed_is_stored_and_shown_nowhere(books):
    written = {
        name: path.read_bytes()
        for path in books.project.rglob("*")
        if path.is_file()
        and not (name := path.relative_to(books.project).as_posix()).startswith("seeds/")
        and name != "data/calls/log.csv"
    } | {name: text.encode() for name, text in books.printed.items()}
    assert b"sk-proj...0001#" in written["data/closed/2026-08/seeds/llm_owners.csv"]
    assert ID.encode() in written["data/closed/2026-08/seeds/llm_exclusions.csv"]
    assert b"apikey, 0123456...cdef#" in written["failed"]
    secrets = re.compile(f"MADEUPmadeup|{BARE_KEY}".encode(), re.IGNORECASE)
    assert [name for name, content in written.items() if secrets.search(content)] == []


def test_each_problem_is_shown_once_with_its_count(books):
    printed = books.printed["failed"]
    assert len(printed.splitlines()) < 25
    assert printed.count("zzyzx-1 is unpriced") == printed.count("zzyzx-2 is unpriced") == 1
    assert "calls/bad/03.csv and 17 more files (20 rows). In calls/bad/01.csv: " in printed
    assert printed.count("is left out") == 1
    assert re.search(r"rows.csv \(20 rows\).*lots0.*Likewise .lots1.* 16 more values", printed)


def test_advice_offers_no_far_name_and_no_row_without_a_provider(books):
    assert not re.search("nearest|<provider>", books.printed["failed"])


def test_a_logs_text_stays_text(books):
    assert "{{7*7}} [2j is unpriced" in books.printed["failed"]


@pytest.mark.parametrize("name", ["built", "plain"])
def test_the_summary_has_budgets_alerts_and_the_warnings_text(books, name):
    for expected in [
        "Cost            USD 100.25",
        "Budgets         1 over in 2026-08",
        "over: team search has spent USD 100.25 of USD 80.00",
        "Alerts          none",
        "are left out: a test key",
    ]:
        assert expected in books.printed[name]


def test_a_build_and_a_close_say_little(books):
    assert len(books.printed["built"].splitlines()) < 30
    assert 2 <= books.printed["built"].count("steps done") <= 4
    assert books.printed["refused"].splitlines()[2].startswith("Cannot close 2026-08: no bill")
    assert len(books.printed["refused"].splitlines()) == 4
    assert books.printed["closed"].splitlines()[-1].startswith("Closed 2026-08: USD 100.25")


def test_explain_tells_a_logged_cost_from_a_charge(books, capsys):
    for asked in (["--request-id", "r4"], ["--team", "search", "--month", "2026-08"]):
        assert main(["explain", "--project-dir", str(books.project), *asked]) == 0
        assert "the logger's own cost is booked: USD 0.25" in capsys.readouterr().out


@pytest.mark.parametrize(
    "command",
    [
        ["llm-ledger", "build"],
        ["llm-ledger", "close", "2026-09"],
        ["dbt", "build"],
    ],
)
def test_a_locked_database_is_one_line_that_names_its_holder(books, command):
    hold = [sys.executable, "-c", HOLD, books.project / "llm_ledger.duckdb"]
    with subprocess.Popen(hold, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        printed = run(books.project, *command, exits=2)
        holder.communicate(b"\n")
    assert printed.count(f"(PID {holder.pid}). Close that program") == 1
    assert len(printed.splitlines()) < (15 if command[0] == "dbt" else 4)


def test_an_interrupted_build_says_so_in_one_line(books):
    build = start(books.project, "llm-ledger", "build")
    assert any("steps done" in line for line in build.stdout)
    build.send_signal(signal.SIGINT)
    printed = build.communicate()[0]
    assert build.returncode == 2
    assert printed.endswith("llm-ledger: interrupted. Run the command again to finish.\n")
    assert "Traceback" not in printed


def test_a_log_level_gives_dbts_output_back(books):
    options = ["--select", "llm_budgets", "--log-level=info"]
    assert "1 of 2 START" in run(books.project, "llm-ledger", "build", *options)
