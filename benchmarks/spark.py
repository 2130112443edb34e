"""Time a whole build on Spark, on the made-up log of the other benchmarks."""

import argparse
import os
import tempfile
from pathlib import Path

import duckdb
from ledger import Bench, Scenario
from made_up_logs import write_log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=10_000_000)
    parser.add_argument("--memory", default="6g", help="for the driver, which also does the work")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), Scenario())
        write_log(bench.calls, options.calls, "parquet")
        bench.variables = {"llm_calls_relation": f"parquet.`{bench.calls}`"}
        (bench.project / "spark-defaults.conf").write_text(
            f"spark.driver.memory {options.memory}\n"
            f"spark.sql.shuffle.partitions {4 * (os.cpu_count() or 1)}\n"
        )
        os.environ["SPARK_CONF_DIR"] = str(bench.project)
        timing = bench.build("--target", "spark")
        months = bench.project / "spark-warehouse/llm_ledger.db/rpt_llm__monthly/*.parquet"
        [(calls, cost)] = duckdb.sql(f"select sum(calls), sum(cost) from '{months}'").fetchall()
    print(f"{calls:,} calls, USD {cost:,.2f}: {timing.seconds:.0f} s")
    print(f"Slowest models, seconds: {timing.slowest}")


if __name__ == "__main__":
    main()
