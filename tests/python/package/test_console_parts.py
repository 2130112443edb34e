"""What the console shows, with no build."""

import io
import subprocess
import sys
from types import SimpleNamespace

import duckdb
import pytest

from llm_ledger.cli import main
from llm_ledger.console.errors import cause, failures
from llm_ledger.console.progress import Progress
from llm_ledger.database import database_problem
from llm_ledger.plugin import Plugin


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_terminal_gets_one_line_that_is_redrawn():
    terminal = Terminal()
    progress = Progress(terminal)
    progress.start(3)
    print("Reading files: 1 of 2 done", file=progress)
    progress.step(ends_reading=False)
    progress.step(ends_reading=True)
    print("A library's warning", file=progress)
    assert [part for part in terminal.getvalue().split("\r") if part.strip()] == [
        "Building: 0 of 3 steps done",
        "Reading files: 1 of 2 done",
        "Reading files: 1 of 2 done",
        "Building: 2 of 3 steps done",
        "A library's warning\n",
    ]


def result(name, status, message, package="llm_ledger"):
    node = SimpleNamespace(name=name, package_name=package, original_file_path=f"{name}.sql")
    return SimpleNamespace(node=node, status=status, message=message)


def test_an_error_that_many_models_meet_is_shown_once():
    error = "Compilation Error in model {0} ({0}.sql)\n  No such zone.\n  \n  > in macro z (z.sql)"
    assert list(
        failures(
            [
                *(result(name, "error", error.format(name)) for name in "abcde"),
                result("gate", "fail", "Got 2 results"),
                result("theirs", "fail", "Got 1 result", package="shop"),
                result("fine", "success", "OK"),
            ]
        )
    ) == [
        "Error in a.sql, b.sql, c.sql and 2 more:\n  No such zone.",
        "Error in theirs:\n  Got 1 result",
    ]


def test_a_seed_that_is_not_csv_gets_advice_that_a_user_can_follow(tmp_path):
    (tmp_path / "seed.csv").write_text('a,b\n1,"open\n')
    with pytest.raises(duckdb.Error) as raised:
        duckdb.read_csv(tmp_path / "seed.csv", sep=",", quotechar='"', header=True, skiprows=0)
    assert "seed.csv is not valid CSV. Give each row" in cause(str(raised.value))


@pytest.fixture
def database(tmp_path):
    with duckdb.connect(tmp_path / "books.duckdb") as connection:
        connection.execute("create table t as from range(100000)")
    return tmp_path / "books.duckdb"


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[:20000],
        lambda whole: whole[:4200] + b"oops" + whole[4204:],
    ],
    ids=["empty", "cut", "changed"],
)
def test_a_damaged_database_is_one_line(database, damage, capsys):
    database.write_bytes(damage(database.read_bytes()))
    with pytest.raises(RuntimeError, match=r"is damaged.*build again"):
        Plugin("ours", {}).update_connection_config(SimpleNamespace(path=str(database)), {})
    assert main(["explain", "--database", str(database), "--request-id", "r"]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "is damaged" in line


def test_a_database_that_cannot_be_written_is_named_with_the_cause(tmp_path):
    path = str(tmp_path / "missing" / "books.duckdb")
    with pytest.raises(RuntimeError, match=r"books.duckdb cannot be used: No such file"):
        Plugin("ours", {}).update_connection_config(SimpleNamespace(path=path), {})


def test_explain_names_what_holds_the_database(database, capsys):
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    command = [sys.executable, "-c", hold, database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert main(["explain", "--database", str(database), "--request-id", "r"]) == 2
        holder.communicate(b"\n")
    [line] = capsys.readouterr().err.splitlines()
    assert f"(PID {holder.pid}). Close that program" in line


def test_a_log_that_cannot_be_read_is_not_blamed_on_the_database():
    assert database_problem('Could not read enough bytes from file "calls/a.parquet"') is None
    assert database_problem('Cannot open file "calls/a.parquet": Permission denied') is None


def test_git_ignores_no_folder_of_a_users_for_its_name(tmp_path):
    main(["init", str(tmp_path)])
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    names = ["logs/dbt.log", "llm_ledger.duckdb.cache/a", "models/logs/a.sql", "seeds/logs/a.csv"]
    ignored = subprocess.check_output(["git", "check-ignore", *names], cwd=tmp_path, text=True)
    assert ignored.split() == names[:2]
