"""Time a first build and the next day's on Postgres, on the made-up log of the other benchmarks.

It uses the server that PGHOST, PGPORT and PGUSER name, in a database of its own that it then drops.
"""

import argparse
import os
import tempfile
import uuid
from contextlib import closing
from pathlib import Path

import psycopg2
from ledger import Bench, Scenario
from made_up_logs import write_log

TYPES = {"ts": "timestamptz"} | dict.fromkeys(
    ("input_tokens", "cached_tokens", "cache_write_tokens", "output_tokens"), "bigint"
)


def connect() -> closing[psycopg2.extensions.connection]:
    connection = psycopg2.connect("")
    connection.autocommit = True
    return closing(connection)


def load(folder: Path, loaded: set[Path]) -> None:
    """Append the files that are not yet in the table."""
    with connect() as connection, connection.cursor() as cursor:
        for path in sorted(set(folder.iterdir()) - loaded):
            with path.open(encoding="utf-8") as rows:
                names = rows.readline().strip().split(",")
                columns = ", ".join(f"{name} {TYPES.get(name, 'text')}" for name in names)
                cursor.execute(f"create table if not exists calls ({columns})")
                cursor.copy_expert("copy calls from stdin csv", rows)
            loaded.add(path)
        cursor.execute("vacuum analyze calls")


def measure(folder: Path, calls: int) -> None:
    bench, loaded = Bench(folder, Scenario()), set[Path]()
    bench.variables = {"llm_calls_relation": "public.calls"}
    for label, extra_files in (("first build", 0), ("next day", 1)):
        write_log(bench.calls, calls, "csv", extra_files=extra_files)
        load(bench.calls, loaded)
        timing = bench.build("--target", "postgres")
        with connect() as connection, connection.cursor() as cursor:
            cursor.execute("select sum(calls), sum(cost) from llm_ledger.rpt_llm__monthly")
            [(counted, cost)] = cursor.fetchall()
        print(f"{label}: {counted:,} calls, USD {cost:,.2f}, {timing.seconds:.0f} s")
        print(f"Slowest models, seconds: {timing.slowest}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=1_000_000)
    options = parser.parse_args()
    name = f"llm_ledger_benchmark_{uuid.uuid4().hex[:8]}"
    with connect() as server, tempfile.TemporaryDirectory() as folder:
        server.cursor().execute(f"create database {name}")
        os.environ["PGDATABASE"] = name
        try:
            measure(Path(folder), options.calls)
        finally:
            server.cursor().execute(f"drop database {name}")


if __name__ == "__main__":
    main()
