"""A scratch copy of the project, built and queried the way a user would."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb

ROOT = Path(__file__).resolve().parents[2]
PROJECT_FILES = ["dbt_project.yml", "profiles.yml", "selectors.yml"]
PROJECT_FOLDERS = ["analyses", "macros", "models", "sample", "seeds", "tests/dbt"]


class Ledger:
    def __init__(self, folder, **variables):
        self.project = folder / "project"
        self.data = folder / "data"
        self.output = folder / "output"
        self.database = folder / "ledger.duckdb"
        self.vars = {"llm_data_dir": str(self.data), "llm_output_dir": str(self.output)} | variables
        self.data.mkdir(parents=True)
        for name in PROJECT_FOLDERS:
            shutil.copytree(ROOT / name, self.project / name)
        for name in PROJECT_FILES:
            shutil.copy(ROOT / name, self.project / name)

    def write(self, name, text):
        path = self.data / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(lines(text), encoding="utf-8")

    def seed(self, name, text):
        """Replace a seed's rows. Columns go by name, and those left out are blank."""
        path = next((self.project / "seeds").rglob(f"{name}.csv"))
        header = path.read_text(encoding="utf-8").splitlines()[0].split(",")
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, header, lineterminator="\n")
            writer.writeheader()
            writer.writerows(csv.DictReader(io.StringIO(lines(text))))

    def command(self, *arguments):
        dbt = Path(sys.executable).with_name("dbt")
        return [str(dbt), *arguments, "--vars", json.dumps(self.vars)]

    @property
    def environment(self):
        return os.environ | {"LLM_LEDGER_DB": str(self.database), "DBT_USE_COLORS": "false"}

    def dbt(self, *arguments, fails=False):
        """Run dbt, check that it passes or fails, and return what it printed."""
        run = subprocess.run(
            self.command(*arguments),
            cwd=self.project,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert bool(run.returncode) == fails, run.stdout[-6000:] + run.stderr[-2000:]
        return run.stdout

    def query(self, sql):
        with duckdb.connect(self.database, read_only=True) as database:
            return database.sql(sql).fetchall()


def lines(text):
    """An indented block of a test as the text of a file."""
    return "".join(line.strip() + "\n" for line in text.strip().splitlines())
