"""The tables llm_closed_* as the first release wrote them, filled from the closes of format_1/."""

import json
from decimal import Decimal

import duckdb
from ledger import ROOT

KEPT = ROOT / "tests" / "python" / "close" / "format_1"
TABLES = ("months", "journal", "chargeback", "allocations", "reconciliation", "parts")
ROWS = ("calls", "costs", "bills")
SEPTEMBER = """
    select timestamptz '2026-09-02 10:00:00Z' as ts, 'flat' as model, 'c' as team,
        5000 as input_tokens, 0 as output_tokens
"""


def first_releases_statements():
    yield "set spark.sql.parquet.inferTimestampNTZ.enabled = false"
    yield "create schema if not exists llm_ledger"
    for month in (7, 8):
        close = KEPT / f"2026-0{month}"
        first_key = 2**61 + (26 * 12 + month) * 2**50
        queries = {name: f"select * from parquet.`{close / name}.parquet`" for name in TABLES}
        for name in ROWS:
            key = f"{first_key} + monotonically_increasing_id() as row_key"
            queries[name] = f"select *, {key} from parquet.`{close / name}`"
        queries["seeds"] = "select 'llm_owners' as seed, '{}' as seed_row"
        counts = {
            name: duckdb.read_parquet(str(path)).count("*").fetchall()[0][0]
            for name in (*TABLES, *ROWS)
            for path in (*close.glob(f"{name}.parquet"), *close.glob(f"{name}/*.parquet"))
        }
        header = json.dumps(json.loads((close / "close.json").read_bytes()) | {"vars": {}})
        queries["seals"] = (
            f"select '{header}' as header,"
            f" from_json('{json.dumps(counts)}', 'map<string, bigint>') as row_counts"
        )
        for name, query in queries.items():
            table = f"llm_ledger.llm_closed_{name}"
            yield (
                f"create table if not exists {table} using parquet partitioned by (close_name)"
                f" as select *, '' as close_name from ({query}) as shaped limit 0"
            )
            yield f"insert overwrite {table} partition (close_name = '{close.name}') {query}"


def test_the_first_releases_tables_are_built_on_and_closed_again(tmp_path, new_ledger):
    ledger = new_ledger(tmp_path, tmp_path)
    duckdb.sql(SEPTEMBER).write_parquet(str(tmp_path / "calls.parquet"))
    ledger.vars = {"llm_calls_relation": ledger.vars["llm_calls_relation"]}
    for seed in (ledger.project / "seeds" / "yours").glob("*.csv"):
        ledger.seed(seed.stem, "")
    ledger.seed(
        "llm_price_overrides",
        """
        provider,model,currency,input_per_mtok,output_per_mtok,as_of,source
        acme,flat,USD,960,960,2026-08-24,made up
        """,
    )
    (ledger.project / "macros" / "run_each.sql").write_text(
        "{% macro run_each(statements) %}"
        "{% for sql in statements %}{% do run_query(sql) %}{% endfor %}{% endmacro %}"
    )
    statements = json.dumps({"statements": list(first_releases_statements())})
    ledger.dbt("run-operation", "run_each", "--args", statements)

    ledger.build()
    printed = ledger.command_line("close", "2026-09", "--reason", "the bill's late")
    # The new call's 4.80, and 4% off the 177.00 of archived calls.
    assert "Closed 2026-09: USD -2.28" in printed
    posted = "select close_name, sum(amount) from llm_closed_journal group by all order by all"
    assert ledger.query(posted) == [
        ("2026-07", 155),
        ("2026-08", 27),
        ("2026-09", Decimal("-2.28")),
    ]

    assert "Reopened 2026-09" in ledger.command_line("reopen", "2026-09")
    assert ledger.query(posted) == [("2026-07", 155), ("2026-08", 27)]
