"""Both engines build the same books: build, close August, add a late call, and fully refresh."""

import json
import subprocess
import sys
from pathlib import Path

import duckdb
import parity_data
import pytest
import yaml
from differences import differences
from engines import DuckLedger, SparkLedger
from ledger import ROOT
from table_cells import CELLS, TABLES

MARTS = {
    mart["name"]: mart
    for path in sorted((ROOT / "models" / "marts").rglob("*_llm__*.yml"))
    for mart in yaml.safe_load(path.read_bytes())["models"]
}
# These hold no split and no quotient, so every digit must agree.
EXACT = {"dim_llm__prices", "fct_llm__calls", "rpt_llm__reconciliation_daily"}
TOTALS = [
    "select month_start, cost, no_cache_cost, saving, platform_saving from rpt_llm__monthly",
    "select week_start, cost from rpt_llm__weekly",
    "select cost_date, feature, sum(cost) from fct_llm__costs group by all",
    "select period_start, feature, sum(cost) from fct_llm__allocations group by all",
    "select period, period_start, dimension, sum(cost) from rpt_llm__breakdown group by all",
    "select posting_month, service_month, sum(amount) from fct_llm__journal group by all",
    "select posting_month, team, amount from rpt_llm__chargeback",
    "select month_start, provider, model, ledger_cost, billed_cost from rpt_llm__reconciliation",
]


@pytest.fixture(scope="module")
def ledgers(tmp_path_factory):
    tables = tmp_path_factory.mktemp("tables")
    duck = DuckLedger(tmp_path_factory.mktemp("duckdb"), tables)
    spark = SparkLedger(tmp_path_factory.mktemp("spark"), tables)
    parity_data.write_tables(tables)
    for ledger in (duck, spark):
        ledger.dbt("build")
        ledger.dbt("run-operation", "close_month", "--args", "{month: 2026-08, reason: no bills}")
    parity_data.write_tables(tables, later=True)
    for ledger in (duck, spark):
        ledger.dbt("build", "--full-refresh")
    export = json.dumps({"to": str(spark.exported), "calls": True})
    spark.dbt("run-operation", "export_marts", "--args", export)
    return duck, spark


@pytest.fixture(scope="module")
def ask(ledgers):
    """A query's rows on DuckDB, and on what Spark exported."""
    duck, spark = ledgers
    exported = duckdb.connect()
    for name in MARTS:
        exported.read_parquet(str(spark.exported / name / "*.parquet")).create_view(name)
    return lambda query: (duck.query(query), exported.sql(query).fetchall())


@pytest.mark.parametrize("name", MARTS)
def test_every_row_agrees(ask, name):
    # The time of a close is read from the clock.
    columns = [column["name"] for column in MARTS[name]["columns"] if column["name"] != "closed_at"]
    grain = MARTS[name]["config"].get("meta", {}).get("grain", [])
    ours, theirs = ask(f"select {', '.join(columns)} from {name}")
    assert ours, "the data gives this mart no row"
    assert differences(columns, grain, name in EXACT, ours, theirs)[:10] == []


@pytest.mark.parametrize("query", TOTALS)
def test_totals_are_equal_to_the_last_digit(ask, query):
    ours, theirs = ask(f"{query} order by all")
    assert ours == theirs


def test_the_data_uses_every_driver_and_status(ask):
    _, drivers = ask("select distinct driver from fct_llm__allocations")
    assert {driver for (driver,) in drivers} == {"calls", "tokens", "cost", "even", "fixed"}
    _, statuses = ask("select distinct status from rpt_llm__reconciliation")
    assert {status for (status,) in statuses} == {"ok", "accepted", "pending"}


def test_a_close_outlives_a_full_refresh_and_the_loss_of_its_rows(ask):
    _, restated = ask("""
        select distinct feature from fct_llm__journal
        where entry_kind = 'restatement' and allocation = 'direct'
    """)
    assert restated == [("late",)]
    assert ask("select count(*) from fct_llm__calls where feature = 'price_change'")[1] == [(2,)]


def test_the_pages_are_rendered_from_sparks_marts(ledgers):
    duck, spark = ledgers
    command = Path(sys.executable).with_name("llm-ledger")
    subprocess.run([command, "pages", spark.exported, "--output", spark.output], check=True)
    for page in ("monthly-2026-11.html", "weekly-2026-11-09.html"):
        ours, theirs = (ledger.output / "reports" / page for ledger in (duck, spark))
        assert ours.read_text("utf-8") == theirs.read_text("utf-8")


def test_spark_reads_awkward_tables_as_duckdb_does(tmp_path):
    spark = SparkLedger(tmp_path, tmp_path)
    spark.vars |= {f"llm_{shape}_relation": f"({rows})" for shape, rows in TABLES.items()}
    spark.dbt("run", "--select", "raw.tables")
    for shape, query, expected in CELLS:
        table = spark.project / "spark-warehouse" / "llm_ledger.db" / f"raw_llm__table_{shape}"
        assert duckdb.sql(query.format(table=f"'{table}/*.parquet'")).fetchall() == expected


def test_another_session_time_zone_is_refused(tmp_path):
    spark = SparkLedger(tmp_path, tmp_path)
    profile = spark.project / "profiles.yml"
    profile.write_text(profile.read_text().replace("spark.sql.session.timeZone: UTC", ""))
    printed = spark.dbt("compile", "--select", "raw_llm__table_calls", fails=True)
    assert "session time zone is Asia/Kolkata" in printed
