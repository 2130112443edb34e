"""The wheel, installed outside the checkout and used as a new user would."""

import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from decimal import Decimal

import duckdb
import pytest
from ledger import ROOT, lines

CALLS = """
    ts,model,input_tokens,output_tokens,user_id
    2026-08-03T10:00:00Z,gpt-4o-mini,1000000,2000000,007
"""


class User:
    def __init__(self, folder):
        self.folder, self.books = folder, folder / "my books"
        self.python = folder / "venv" / "bin" / "python"

    def run(self, *command, exits=0):
        variables = {name: text for name, text in os.environ.items() if "LLM_LEDGER" not in name}
        done = subprocess.run(
            [self.python.with_name(command[0]), *command[1:]],
            cwd=self.books if self.books.exists() else self.folder,
            env=variables,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == exits, done.stdout[-6000:] + done.stderr[-2000:]
        return done.stdout + done.stderr

    def mart(self, name, columns):
        path = self.books / "output" / "marts" / f"{name}.parquet"
        return duckdb.read_parquet(str(path)).select(columns).fetchall()


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    user = User(tmp_path_factory.mktemp("user"))
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", user.folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (user.wheel,) = user.folder.glob("*.whl")
    venv.create(user.folder / "venv", symlinks=True, with_pip=True)
    user.run("python", "-m", "pip", "install", "--no-index", "--no-deps", user.wheel)
    # The dependencies are borrowed, not downloaded. The checkout's own source is not among them.
    borrowed = [path for path in sys.path if path.endswith("site-packages")]
    installed = sysconfig.get_path("purelib", "venv", {"base": user.folder / "venv"})
    (user.folder / installed / "borrowed.pth").write_text("\n".join(borrowed))
    user.run("llm-ledger", "init", "my books")
    (user.books / "data" / "calls" / "log.csv").write_text(lines(CALLS))
    (user.books / "seeds" / "llm_owners.csv").write_text("match_on,value,team\nuser_id,007,spies\n")
    user.printed = user.run("llm-ledger", "build")
    return user


def test_one_csv_gives_its_cost(user):
    # 0.15 a million in, and 0.60 a million out.
    assert user.mart("rpt_llm__monthly", "cost") == [(Decimal("1.35"),)]
    assert user.mart("fct_llm__costs", "team") == [("spies",)]
    assert (user.books / "output" / "reports" / "monthly-2026-08.html").exists()
    assert "WARNING" not in user.printed


def test_the_models_are_those_of_the_wheel(user):
    assert (user.books / "dbt_packages" / "llm_ledger").resolve().is_relative_to(user.folder)
    names = zipfile.ZipFile(user.wheel).namelist()
    assert not [name for name in names if "sample" in name or "unit_tests" in name]


def test_explain_finds_the_projects_database(user):
    printed = user.run("llm-ledger", "explain", "--team", "spies", "--month", "2026-08")
    assert "1.35" in printed and "calls/log.csv" in printed


def test_a_close_is_refused_with_1_and_made_with_0(user):
    assert "no bill confirms" in user.run("llm-ledger", "close", "2026-08", exits=1)
    printed = user.run("llm-ledger", "close", "2026-08", "--reason", "it's late: no bill")
    assert "Closed 2026-08: USD 1.35" in printed
    assert "late: no bill" in (user.books / "data/closed/2026-08/close.json").read_text("utf-8")


def test_git_gets_the_seeds_and_no_log(user):
    subprocess.run(["git", "init", "--quiet"], cwd=user.books, check=True)
    listed = ["git", "ls-files", "--others", "--exclude-standard"]
    names = subprocess.check_output(listed, cwd=user.books, text=True).split()
    assert {name.partition("/")[0] for name in names} == {
        *(".gitignore", "dbt_project.yml", "macros", "packages.yml", "profiles.yml", "seeds")
    }
