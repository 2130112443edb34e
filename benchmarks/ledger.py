"""Time whole builds on made-up logs, and print a Markdown table. `make bench` runs it."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import duckdb
from made_up_logs import SHARED_FEATURE, TIERED_MODELS, Traffic, write_log, write_second_log

ROOT = Path(__file__).resolve().parents[1]
BIN = Path(sys.executable).parent
PROJECT = ["dbt_project.yml", "profiles.yml", "selectors.yml"]
PROJECT_FOLDERS = ["macros", "models", "seeds", "sample/rules", "tests/dbt"]
# The script holds every call in memory, at about 250 bytes each.
MOST_CALLS_FOR_POLARS = 30_000_000


@dataclass(frozen=True)
class Scenario:
    format: str = "parquet"
    traffic: Traffic = field(default_factory=Traffic)
    variables: dict[str, str] = field(default_factory=dict)
    against_polars: bool = False
    closes: str | None = None
    has_second_log: bool = False


SCENARIOS = {
    "sample": Scenario(),
    "parquet": Scenario(against_polars=True),
    "csv": Scenario("csv", against_polars=True),
    "jsonl": Scenario("jsonl", against_polars=True),
    "no-ids": Scenario(traffic=Traffic(has_ids=False)),
    "all-duplicates": Scenario(traffic=Traffic(repeat_one_in=1)),
    "two-logs": Scenario(has_second_log=True),
    "small-files": Scenario("csv", Traffic(files=10_000)),
    "one-file": Scenario("csv", Traffic(files=1)),
    "million-users": Scenario(traffic=Traffic(users=1_000_000)),
    "peak-hours": Scenario(
        traffic=Traffic(models=TIERED_MODELS), variables={"llm_timezone": "Asia/Shanghai"}
    ),
    "closed-year": Scenario(traffic=Traffic("2025-11-01", days=365, files=365), closes="2026-10"),
}


@dataclass(frozen=True)
class Timing:
    seconds: float
    gigabytes: float = 0
    printed: str = ""
    slowest: str = ""


class Bench:
    """A scratch copy of the project, with its own logs and database."""

    def __init__(self, folder: Path, scenario: Scenario) -> None:
        self.folder = folder
        self.project = folder / "project"
        self.calls = folder / "data/calls"
        self.database = folder / "ledger.duckdb"
        self.variables = scenario.variables | {"llm_data_dir": str(self.calls.parent)}
        for name in PROJECT_FOLDERS:
            shutil.copytree(ROOT / name, self.project / name)
        for name in PROJECT:
            shutil.copy(ROOT / name, self.project)
        with (self.project / "seeds/yours/llm_shared_cost_rules.csv").open("a") as rules:
            rules.write(f"{SHARED_FEATURE},calls,,,,,,\n")

    def run(self, *command: str | Path) -> Timing:
        started = time.perf_counter()
        environment = os.environ | {"LLM_LEDGER_DB": str(self.database)}
        with tempfile.TemporaryFile("w+") as log:
            process = subprocess.Popen(command, cwd=self.project, env=environment, stdout=log)
            _, failed, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            log.seek(0)
            printed = log.read()
        if failed:
            sys.exit(printed[-4000:])
        return Timing(seconds, usage.ru_maxrss / 2**20, printed)

    def dbt(self, *arguments: str) -> Timing:
        return self.run(BIN / "dbt", *arguments, "--vars", json.dumps(self.variables))

    def build(self, *options: str) -> Timing:
        timing = self.dbt("build", *options)
        results = json.loads((self.project / "target/run_results.json").read_bytes())["results"]
        results.sort(key=lambda result: -result["execution_time"])
        slowest = [
            f"{result['unique_id'].split('.')[2]} {result['execution_time']:.1f}"
            for result in results[:4]
        ]
        return replace(timing, slowest=", ".join(slowest))

    def query(self, sql: str) -> Timing:
        started = time.perf_counter()
        with duckdb.connect(self.database, read_only=True) as database:
            rows = database.sql(sql).to_arrow_table()
        return Timing(time.perf_counter() - started, printed=str(rows[0][0]))


def measure(bench: Bench, scenario: Scenario, calls: int) -> Iterator[tuple[str, Timing]]:
    write_log(bench.calls, calls, scenario.format, scenario.traffic)
    if scenario.has_second_log:
        write_second_log(bench.calls, bench.calls.with_name("responses"))
    yield "first build", bench.build()
    if scenario.against_polars and calls <= MOST_CALLS_FOR_POLARS:
        script = ROOT / "benchmarks/polars_baseline.py"
        polars = bench.run(sys.executable, script, bench.calls, bench.folder)
        total = bench.query("select sum(cost) from rpt_llm__monthly").printed
        if abs(float(polars.printed) / float(total) - 1) > 1e-9:
            sys.exit(f"The ledger's total is {total}, and the script's is {polars.printed}")
        yield "Polars script", polars
    if scenario.closes:
        arguments = json.dumps({"month": scenario.closes, "reason": "a benchmark"})
        yield "close_month", bench.dbt("run-operation", "close_month", "--args", arguments)
        yield "the build after it", bench.build()
    if scenario.traffic.files > 1:
        write_log(bench.calls, calls, scenario.format, scenario.traffic, extra_files=1)
    yield "next build", bench.build()
    if scenario.closes:
        for path in sorted(bench.calls.iterdir())[:-40]:
            path.unlink()
        yield "closed logs deleted", bench.build()
        yield "the build after that", bench.build()
    if scenario is SCENARIOS["parquet"]:
        one_day = bench.query("from fct_llm__calls where call_date = '2026-09-15'")
        yield "one day's calls", one_day
        yield "one id", bench.query(f"from fct_llm__calls where request_id = '{one_day.printed}'")
        explain = [BIN / "llm-ledger", "explain"]
        yield "explain an id", bench.run(*explain, "--request-id", one_day.printed)
        yield "explain a team", bench.run(*explain, "--team", "team-1", "--month", "2026-09")


def first_and_next(bench: Bench, label: str) -> Iterator[tuple[str, Timing]]:
    yield f"{label}first build", bench.build()
    later = [bench.build() for _ in range(3)]
    yield f"{label}next build, best of 3", min(later, key=lambda timing: timing.seconds)


def measure_sample(bench: Bench) -> Iterator[tuple[str, Timing]]:
    """Beside a project of one trivial model, which is dbt's own start-up."""
    bench.variables = {}
    shutil.copytree(ROOT / "sample/data", bench.project / "sample/data")
    yield from first_and_next(bench, "")
    bench.project, bench.database = bench.folder / "empty", bench.folder / "empty.duckdb"
    (bench.project / "models").mkdir(parents=True)
    (bench.project / "models/one.sql").write_text("select 1 as one")
    (bench.project / "dbt_project.yml").write_text(
        "{name: empty, profile: llm_ledger, flags: {send_anonymous_usage_stats: false}}"
    )
    shutil.copy(ROOT / "profiles.yml", bench.project)
    yield from first_and_next(bench, "an empty project, ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"any of {', '.join(SCENARIOS)}; default all")
    parser.add_argument("--calls", type=int, default=10_000_000)
    options = parser.parse_args()
    print("| Log | Step | Seconds | Peak GB | Slowest models, seconds |\n|---|---|--:|--:|---|")
    for name in options.scenarios or SCENARIOS:
        with tempfile.TemporaryDirectory() as folder:
            scenario = SCENARIOS[name]
            bench = Bench(Path(folder), scenario)
            is_sample = name == "sample"
            steps = measure_sample(bench) if is_sample else measure(bench, scenario, options.calls)
            for step, timing in steps:
                memory = f"{timing.gigabytes:.1f}" if timing.gigabytes else ""
                row = [name, step, f"{timing.seconds:.1f}", memory, timing.slowest]
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
