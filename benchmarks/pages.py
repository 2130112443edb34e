"""Time the writing of two years of pages, workbooks, statements and Parquet copies."""

import tempfile
import time
from pathlib import Path

import duckdb
from ledger import Bench, Scenario
from made_up_logs import Traffic, write_log


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scenario = Scenario(traffic=Traffic("2025-01-01", days=730, files=1))
        bench = Bench(Path(folder), scenario)
        write_log(bench.calls, 100_000, scenario.format, scenario.traffic)
        bench.dbt("build")
        marts = [path.stem for path in bench.project.glob("output/marts/*.parquet")]
        with duckdb.connect(bench.database, read_only=True) as database:
            started, cpu_started = time.perf_counter(), time.process_time()
            # Imported here, since a build pays for the imports too.
            from llm_ledger.pages.parquet import copy_marts
            from llm_ledger.pages.reports import write_reports

            output = Path(folder, "timed")
            files = write_reports(database, output) + copy_marts(database, marts, output)
            seconds, cpu = time.perf_counter() - started, time.process_time() - cpu_started
    print(f"{len(files)} files in {seconds:.1f} s, with {cpu:.1f} s of CPU")


if __name__ == "__main__":
    main()
