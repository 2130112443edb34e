"""first_project/ is as the first release's `init` made it, with a made-up log and two seeds filled
in. With the closes of format_1/, that release built it to journal.csv."""

import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb

HERE = Path(__file__).parent


def test_a_project_of_the_first_release_builds_to_the_same_journal_and_closes(tmp_path):
    project = shutil.copytree(HERE / "first_project", tmp_path / "books")
    shutil.copytree(HERE / "format_1", project / "data/closed")
    variables = {name: text for name, text in os.environ.items() if "LLM_LEDGER" not in name}

    def run(program, *arguments, exits=0):
        command = [Path(sys.executable).with_name(program), *arguments]
        done = subprocess.run(command, cwd=project, env=variables, capture_output=True, text=True)
        assert done.returncode == exits, done.stdout + done.stderr
        return done.stdout

    run("llm-ledger", "build")
    with duckdb.connect(project / "llm_ledger.duckdb", read_only=True) as database:
        journal = database.sql("from fct_llm__journal order by all").select("columns(*)::text")
        built = [journal.columns, *map(list, journal.fetchall())]
    assert built == list(csv.reader((project / "journal.csv").read_text().splitlines()))

    # Its profile names no plugin.
    printed = run("dbt", "run-operation", "close_month", "--args", "{month: 2026-09}", exits=1)
    assert "run `llm-ledger close 2026-09`" in printed
    assert "Closed 2026-09: USD -0.36" in run("llm-ledger", "close", "2026-09", "--reason", "late")
    assert "user_id,007,c" in (project / "data/closed/2026-09/seeds/llm_owners.csv").read_text()
