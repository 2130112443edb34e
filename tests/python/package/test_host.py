"""The ledger as a dbt package, in a project that keeps its calls in a table."""

import json
import shutil
from datetime import date, datetime
from decimal import Decimal

import duckdb
import pytest
from ledger import ROOT, Ledger, lines

from llm_ledger.scaffold.project import renew_parse

FILES = {
    "packages.yml": json.dumps({"packages": [{"local": str(ROOT)}]}),
    "profiles.yml": """
        shop: {target: dev, outputs: {dev: {type: duckdb, path: "{{ env_var('LLM_LEDGER_DB') }}",
        threads: 2}}}
    """,
    "dbt_project.yml": json.dumps(
        {
            "name": "shop",
            "profile": "shop",
            "flags": {
                "send_anonymous_usage_stats": False,
                "warn_error_options": {"silence": ["PackageNodeDependsOnRootProjectNode"]},
            },
            "models": {"llm_ledger": {"+schema": "llm"}},
            "vars": {
                "llm_timezone": "America/New_York",
                "llm_max_rejected_rows": 1,
                "llm_calls_relation": "shop_calls",
                "llm_bills_relation": "{{ source('finance', 'invoices') }}",
                "llm_costs_relation": "main.gpu_costs",
                "llm_outcomes_relation": "{{ ref('shop', 'sessions') }}",
            },
        }
    ),
    "models/sources.yml": "sources: [{name: finance, tables: [{name: invoices}]}]",
    "models/shop_calls.sql": """
        select * from (values
        (timestamptz '2026-08-01 03:00:00Z', 'Flat', 1000, 500::double, '007', 's1'),
        (timestamptz '2026-08-03 10:00:00Z', 'flat', 2000, null, '7', 's2'),
        (timestamptz '2026-08-04 10:00:00Z', 'flat', 1, 0.5, '7', 's2')
        ) as calls ("Timestamp", MODEL_ID, "Prompt Tokens", "OutTokens", "user", session_id)
    """,
    "models/sessions.sql": "select 's2' as session_id, 'Yes' as success",
    "models/spend.sql": "select sum(cost) as cost from {{ ref('rpt_llm__monthly') }}",
    "seeds/gpu_costs.csv": """
        date,amount,currency,feature,team
        2026-08-02,0.25,usd,gpus,infra
    """,
    # No column types: dbt would load 007 as 7, and lose the offset.
    "seeds/llm_owners.csv": """
        match_on,value,team
        user_id,007,spies
        api_key,sk-proj-MADEUPmadeupMADEUPmadeup0001,spies
    """,
    "seeds/llm_price_overrides.csv": """
        model,provider,currency,input_per_mtok,output_per_mtok,valid_from,valid_to
        flat,acme,USD,1000,2000,,2026-08-03T17:00:00+08:00
        flat,acme,USD,1000.00000001,2000,2026-08-03T17:00:00+08:00,
    """,
    "no_python/sitecustomize.py": "import sys; sys.modules.update(llm_ledger=None, pyarrow=None)",
}


class Host(Ledger):
    def __init__(self, folder):
        self.project, self.database, self.vars = folder, folder / "shop.duckdb", {}
        for name, text in FILES.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(lines(text), encoding="utf-8")
        (folder / "dbt_packages").mkdir()
        (folder / "dbt_packages" / "llm_ledger").symlink_to(ROOT)

    @property
    def environment(self):
        """A machine far from UTC, on which the Python package is not installed."""
        elsewhere = {"TZ": "Asia/Shanghai", "PYTHONPATH": str(self.project / "no_python")}
        return super().environment | elsewhere

    def execute(self, sql):
        with duckdb.connect(self.database) as database:
            database.execute(sql)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("shop"))
    host.execute("""
        create schema finance;
        create table finance.invoices as
        select '2026/08' as Month, 'ACME' as provider, '2.00' as amount, 'USD' as currency;
    """)
    host.printed = host.dbt("build")
    host.manifest = json.loads((host.project / "target" / "manifest.json").read_text("utf-8"))
    return host


def test_the_hosts_table_is_priced_by_the_hosts_seeds_and_vars(host):
    assert host.query(
        "select called_at, call_date, team, cost, source_file from main_llm.fct_llm__calls"
        " order by 1"
    ) == [
        (datetime(2026, 8, 1, 3), date(2026, 7, 31), "spies", 2, "shop_calls"),
        (datetime(2026, 8, 3, 10), date(2026, 8, 3), None, Decimal("2.00000000002"), "shop_calls"),
    ]


def test_the_hosts_models_can_ref_the_marts(host):
    assert host.query("select cost from main.spend") == [(Decimal("4.25000000002"),)]


def test_a_rejected_row_is_named_by_its_time(host):
    found = dict(host.query("select kind, detail from main_llm.rpt_llm__data_issues"))
    detail = found.pop("rejected_row")
    assert list(found) == ["assumed_usage"]  # one call has no output count
    assert 'output_tokens is "0.5", not a whole number' in detail
    assert "ts is 2026-08-04 10:00:00" in detail


def test_bills_and_outcomes_come_from_tables_too(host):
    assert host.query(
        "select billed_cost, status from main_llm.rpt_llm__reconciliation order by month_start"
    ) == [(None, "pending"), (2, "ok")]
    assert host.query("select sum(successful_sessions) from main_llm.rpt_llm__weekly") == [(1,)]


def test_tables_that_the_host_builds_are_built_first(host):
    parents = host.manifest["parent_map"]
    assert "model.shop.shop_calls" in parents["model.llm_ledger.raw_llm__table_calls"]
    assert "seed.shop.gpu_costs" in parents["model.llm_ledger.raw_llm__table_costs"]
    assert "seed.shop.llm_owners" in parents["model.llm_ledger.stg_llm__owners"]


def test_no_sample_unit_test_or_warning_reaches_the_host(host):
    assert not host.manifest["unit_tests"]
    assert not [name for name in host.manifest["nodes"] if "sample" in name]
    assert "WARNING" not in host.printed


def test_without_the_python_package_the_build_says_what_it_lacks(host):
    assert "The Python package llm-ledger is not installed" in host.printed
    assert not (host.project / "output").exists()


def test_a_key_in_the_hosts_seed_is_not_stored(host):
    [(key,)] = host.query("select value from main.llm_owners where match_on = 'api_key'")
    assert key.startswith("sk-proj...0001#")
    assert b"MADEUPmadeup" not in host.database.read_bytes()


def test_a_key_is_not_left_in_the_target_or_the_logs(host):
    files = [path for name in ("target", "logs") for path in (host.project / name).rglob("*.*")]
    assert not [path for path in files if path.is_file() and b"MADEUPmadeup" in path.read_bytes()]


def test_a_copy_of_the_host_reads_its_own_seeds_or_says_how_to(host, tmp_path):
    copy = Host(tmp_path)
    shutil.copytree(host.project / "target", tmp_path / "target")
    copy.database = host.database
    (tmp_path / "seeds/llm_owners.csv").write_text("match_on,value,team\nuser_id,008,moles\n")
    (tmp_path / "seeds/llm_budgets.csv").write_text('monthly_amount,scope\n"1,200",Total\n')
    printed = copy.dbt("run", "--select", "stg_llm__owners", "stg_llm__budgets")
    assert "partial pars" not in printed
    assert copy.query("select value, team from main_llm.stg_llm__owners") == [("008", "moles")]
    assert copy.query("select monthly_amount from main_llm.stg_llm__budgets") == [(1200,)]
    # dbt's own loader would read this one from the original.
    assert "Run once with --no-partial-parse" in copy.dbt("seed", "-s", "gpu_costs", fails=True)


def test_the_command_drops_a_parse_that_is_out_of_date(tmp_path):
    host, parse = Host(tmp_path), tmp_path / "target" / "partial_parse.msgpack"
    renew_parse(host.project)
    parse.touch()
    renew_parse(host.project)
    assert parse.exists()
    (tmp_path / "seeds" / "llm_budgets.csv").touch()
    renew_parse(host.project)
    assert not parse.exists()


def test_a_table_that_cannot_be_read_is_named_with_the_cause(host):
    host.execute("""
        create table cached as select now() as ts, 'flat' as model, 1 as input_tokens,
            1 as output_tokens, 1 as cache_creation_input_tokens;
        create table undated as select 'acme' as provider, 1 as amount;
        create table nested as select ['s1'] as session_id, true as success;
    """)
    host.vars = {
        "llm_calls_relation": "cached",
        "llm_bills_relation": "undated",
        "llm_outcomes_relation": "nested",
    }
    printed = host.dbt("run", "--select", "llm_ledger.raw.tables", fails=True)
    assert "cached (llm_calls_relation): cache_creation_input_tokens would be ignored" in printed
    assert "undated (llm_bills_relation) has no column date or month, currency." in printed
    assert "nested (llm_outcomes_relation): session_id is of the type varchar[]" in printed
