"""docs/spark.md, followed in a project that `llm-ledger init` made."""

import os
import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import duckdb
from engines import SPARK_DEFAULTS
from ledger import ROOT

from llm_ledger.cli import main

CALLS = """
    select timestamptz '2026-08-03 10:00:00Z' as ts, 'gpt-4o-mini' as model,
        1000000 as input_tokens, 2000000 as output_tokens, '007' as user_id
"""


def test_a_new_project_builds_closes_and_renders(tmp_path):
    books, calls, exported = (tmp_path / name for name in ("books", "calls", "exported"))
    calls.mkdir()
    duckdb.sql(CALLS).write_parquet(str(calls / "log.parquet"))
    assert main(["init", str(books)]) == 0
    page = (ROOT / "docs" / "spark.md").read_text("utf-8")
    relation = re.search("llm_calls_relation: .*", page)[0].replace("/logs/calls", str(calls))
    settings = books / "dbt_project.yml"
    settings.write_text(settings.read_text().replace("llm_data_dir: data", relation))
    # Leading zeros, an apostrophe and blanks: dbt-spark's own loader gets each of them wrong.
    with (books / "seeds" / "llm_owners.csv").open("a") as owners:
        owners.write("user_id,007,O'Neil,,\n")
    (tmp_path / "spark-defaults.conf").write_text(SPARK_DEFAULTS)
    variables = {name: text for name, text in os.environ.items() if "LLM_LEDGER" not in name} | {
        "DBT_TARGET": "spark",
        "SPARK_CONF_DIR": str(tmp_path),
        "SPARK_LOCAL_IP": "127.0.0.1",
    }

    def run(program, *arguments, exits=0):
        done = subprocess.run(
            [Path(sys.executable).with_name(program), *arguments],
            cwd=books,
            env=variables,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == exits, done.stdout[-6000:] + done.stderr[-2000:]
        return done.stdout

    export = ("dbt", "run-operation", "export_marts", "--args", f"{{to: {exported}}}")
    assert "no marts to export" in run(*export, exits=1)
    run("llm-ledger", "build")
    run(*export)
    charges = duckdb.read_parquet(str(exported / "rpt_llm__chargeback" / "*.parquet"))
    # 0.15 a million in, and 0.60 a million out.
    assert charges.select("team, amount").fetchall() == [("O'Neil", Decimal("1.35"))]
    run("llm-ledger", "pages", exported)
    assert "1.35" in (books / "output" / "reports" / "monthly-2026-08.html").read_text("utf-8")
    assert "Closed 2026-08: USD 1.35" in run("llm-ledger", "close", "2026-08", "--reason", "late")

    # August's call expires, so the next close reads the table that it writes to.
    duckdb.sql(CALLS.replace("08-03", "09-03")).write_parquet(str(calls / "log.parquet"))
    assert "USD 2.70" in run("llm-ledger", "build")
    assert "Closed 2026-09: USD 1.35" in run("llm-ledger", "close", "2026-09", "--reason", "late")
