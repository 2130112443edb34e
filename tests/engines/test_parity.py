"""Another engine, keeping what days it can, builds the same books as DuckDB does afresh.

Each builds and closes August. Then old calls expire and a late one comes. Then December changes.
"""

import re
from collections import Counter

import parity_data
import pytest
import yaml
from differences import differences
from engines import DuckLedger, SparkLedger
from ledger import ROOT
from table_cells import CELLS, POSTGRES_TABLES, TABLES

from llm_ledger.cli import main

MARTS = {
    mart["name"]: mart
    for path in sorted((ROOT / "models" / "marts").rglob("*_llm__*.yml"))
    for mart in yaml.safe_load(path.read_bytes())["models"]
}
# These hold no split and no quotient, so every digit must agree.
EXACT = {"dim_llm__prices", "fct_llm__calls", "fct_llm__charges", "rpt_llm__reconciliation_daily"}
TOTALS = [
    "select month_start, cost, no_cache_cost, saving, platform_saving from rpt_llm__monthly",
    "select week_start, cost from rpt_llm__weekly",
    "select cost_date, feature, sum(cost) from fct_llm__costs group by 1, 2",
    "select period_start, feature, sum(cost) from fct_llm__allocations group by 1, 2",
    "select period, period_start, dimension, sum(cost) from rpt_llm__breakdown group by 1, 2, 3",
    "select posting_month, service_month, sum(amount) from fct_llm__journal group by 1, 2",
    "select posting_month, team, amount from rpt_llm__chargeback",
    "select month_start, provider, model, ledger_cost, billed_cost from rpt_llm__reconciliation",
]


@pytest.fixture(scope="module")
def ledgers(tmp_path_factory, new_ledger):
    tables = tmp_path_factory.mktemp("tables")
    duck = DuckLedger(tmp_path_factory.mktemp("duckdb"), tables)
    other = new_ledger(tmp_path_factory.mktemp("other"), tables)
    parity_data.write_tables(tables)
    for ledger in (duck, other):
        ledger.build()
        ledger.command_line("close", "2026-08", "--reason", "no bills")
    parity_data.write_tables(tables, step=1)
    other.build()
    parity_data.write_tables(tables, step=2)
    other.build()
    duck.build("--full-refresh")
    if isinstance(other, SparkLedger):
        other.export()
    return duck, other


@pytest.fixture(scope="module")
def ask(ledgers):
    """A query's rows on DuckDB, and on the other engine."""

    def named_alike(value):
        """A table goes by its name, and Parquet by its path."""
        return re.sub(r"/\S+/(\w+)\.parquet", r"logs.\1", value) if type(value) is str else value

    return lambda query: tuple(
        [tuple(map(named_alike, row)) for row in ledger.query(query)] for ledger in ledgers
    )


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
    ours, theirs = ask(query)
    assert Counter(ours) == Counter(theirs)


def test_the_data_uses_every_driver_and_status(ask):
    _, drivers = ask("select distinct driver from fct_llm__allocations")
    assert {driver for (driver,) in drivers} == {"calls", "tokens", "cost", "even", "fixed"}
    _, statuses = ask("select distinct status from rpt_llm__reconciliation")
    assert {status for (status,) in statuses} == {"ok", "accepted", "pending"}


def test_a_close_outlives_the_loss_of_its_rows(ask):
    _, restated = ask("""
        select distinct feature from fct_llm__journal
        where entry_kind = 'restatement' and allocation = 'direct'
    """)
    assert restated == [("late",)]
    assert ask("select count(*) from fct_llm__calls where feature = 'price_change'")[1] == [(2,)]


@pytest.mark.parametrize("model", ["raw_llm__table_calls", "int_llm__metered_days"])
def test_the_last_build_read_only_december(ledgers, model):
    [compiled] = (ledgers[1].project / "target" / "compiled").rglob(f"{model}.sql")
    assert "date '2026-12-0" in compiled.read_text("utf-8")


def test_the_pages_are_rendered_from_an_export(ledgers):
    _, other = ledgers
    if not isinstance(other, SparkLedger):
        pytest.skip("only Spark exports its marts")
    assert main(["pages", str(other.exported), "--output", str(other.output)]) == 0
    for page in ("monthly-2026-11.html", "weekly-2026-11-09.html"):
        ours, theirs = (ledger.output / "reports" / page for ledger in ledgers)
        assert ours.read_text("utf-8") == theirs.read_text("utf-8")


def test_awkward_tables_are_read_as_duckdb_reads_them(tmp_path, new_ledger):
    ledger = new_ledger(tmp_path, tmp_path)
    tables = TABLES if isinstance(ledger, SparkLedger) else POSTGRES_TABLES
    ledger.vars |= {
        f"llm_{shape}_relation": f"({rows}) as awkward" for shape, rows in tables.items()
    }
    ledger.dbt("run", "--select", "raw.tables")
    for shape, query, expected in CELLS:
        assert ledger.query(query.format(table=f"raw_llm__table_{shape}")) == expected


def test_a_close_whose_rows_have_expired_is_reopened_only_by_force(ledgers):
    """This changes the books, so it comes last."""
    _, other = ledgers
    assert "of its rows" in other.command_line("reopen", "2026-08", exits=1)
    assert "Reopened 2026-08" in other.command_line("reopen", "2026-08", "--force")
    assert "it is not closed" in other.command_line("reopen", "2026-08", exits=1)
