"""The steps of examples/nightly.yml, in a fresh clone of a project that `llm-ledger init` made."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from ledger import ROOT

from llm_ledger.cli import main

STEPS = yaml.safe_load((ROOT / "examples" / "nightly.yml").read_bytes())["jobs"]["build"]["steps"]
FETCH = """#!/bin/sh
mkdir -p "$1/calls" "$1/bills"
cat > "$1/calls/log.csv" <<CSV
ts,model,input_tokens,output_tokens
2026-08-03T10:00:00Z,{model},1000000,2000000
CSV
cat > "$1/bills/openai.csv" <<CSV
month,provider,amount,currency
2026-08,openai,{billed},USD
CSV
"""


@pytest.fixture
def clone(tmp_path):
    """It has no data/ and no links, since git holds neither."""
    books, clone = tmp_path / "books", tmp_path / "clone"
    assert main(["init", str(books)]) == 0
    for command in ("init --quiet", "add .", "checkout-index --all --prefix=../clone/"):
        subprocess.run(["git", *command.split()], cwd=books, check=True)
    return clone


def run_job(clone, **data):
    """Every shell step but the installation. Returns the run, and the artifact's folder."""
    (clone / "fetch-data.sh").write_text(FETCH.format(**data))
    (clone / "fetch-data.sh").chmod(0o755)
    variables = {name: text for name, text in os.environ.items() if "LLM_LEDGER" not in name}
    variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    steps = [step["run"] for step in STEPS if "run" in step and "pip install" not in step["run"]]
    done = subprocess.run(
        ["bash", "-ec", "\n".join(steps)],
        cwd=clone,
        env=variables,
        capture_output=True,
        encoding="utf-8",
    )
    return done, clone / STEPS[-1]["with"]["path"]


def test_a_missing_price_fails_the_job_and_the_index_says_why(clone, capsys):
    done, artifact = run_job(clone, model="our-llama", billed="1.35")
    assert done.returncode == 1, done.stdout[-6000:] + done.stderr[-2000:]
    assert "our-llama is unpriced" in done.stdout
    assert [page.name for page in (artifact / "reports").iterdir()] == ["index.html"]
    assert "our-llama" in (artifact / "reports" / "index.html").read_text("utf-8")

    database = str(clone / "llm_ledger.duckdb")
    assert main(["explain", "--request-id", "a", "--database", database]) == 2
    assert "correct any error" in capsys.readouterr().err


def test_a_breach_fails_the_job_and_keeps_its_pages(clone):
    done, artifact = run_job(clone, model="gpt-4o-mini", billed="5")
    assert done.returncode == 1, done.stdout[-6000:] + done.stderr[-2000:]
    assert "the ledger has 1.35 and the bill 5" in done.stdout
    assert (artifact / "reports" / "monthly-2026-08.html").exists()
