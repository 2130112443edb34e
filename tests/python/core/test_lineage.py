"""The lineage starts at the inputs and runs one way, and its SQL can be read with no warehouse."""

import re

import pytest
from ledger import ROOT, Ledger

LAYERS = ["raw", "staging", "intermediate", "marts", "outputs"]
# These are built before the gate, so that there is something to query after a failed build.
BEFORE_THE_GATE = {"fct_llm__calls", "dim_llm__prices", "rpt_llm__data_issues"}


@pytest.fixture(scope="module")
def models(manifest):
    return {key: node for key, node in manifest["nodes"].items() if key.startswith("model.")}


def ancestors(manifest, node_id):
    found, waiting = set(), [node_id]
    while waiting:
        parents = set(manifest["parent_map"][waiting.pop()]) - found
        found |= parents
        waiting += parents
    return found


def test_a_model_reads_only_its_own_layer_or_an_earlier_one(manifest, models):
    layer = {key: LAYERS.index(node["fqn"][1]) for key, node in models.items()}
    backwards = [
        (key, parent)
        for key in models
        for parent in manifest["parent_map"][key]
        if layer.get(parent, 0) > layer[key]
    ]
    assert backwards == []


def test_every_lineage_starts_at_a_seed_or_a_raw_model(manifest, models):
    roots = {node["name"] for key, node in models.items() if not manifest["parent_map"][key]}
    assert {name for name in roots if not name.startswith("raw_llm__")} == {"int_llm__meters"}


def test_every_report_is_behind_the_gate(manifest, models):
    ungated = {
        node["name"]
        for key, node in models.items()
        if node["fqn"][1] == "marts"
        and "model.llm_ledger.int_llm__gate" not in ancestors(manifest, key)
    }
    assert ungated == BEFORE_THE_GATE


def test_the_rules_page_names_only_tests_that_exist_and_one_for_every_rule(manifest):
    unit_tests = {test["name"] for test in manifest["unit_tests"].values()}
    python = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    tests = unit_tests | set(re.findall(r"def (test_\w+)", python))
    page = (ROOT / "docs/rules.md").read_text("utf-8")
    rules = [row for row in page.splitlines() if re.match(r"\| (?!Rule )", row)]
    assert len(rules) > 50
    for rule in rules:
        named = set(re.findall(r"`(\w+)`", rule.split(" | ")[-1]))
        assert named and named <= tests, rule


def compiled(ledger):
    folder = ledger.project / "target/compiled/llm_ledger/models"
    return {path.stem: path.read_text("utf-8") for path in folder.rglob("*_llm__*.sql")}


def test_the_project_compiles_with_no_connection(tmp_path, monkeypatch):
    monkeypatch.setenv("PGHOST", str(tmp_path))  # a folder with no server's socket in it
    ledger = Ledger(tmp_path, llm_data_dir=None, llm_calls_relation="logs.calls")
    ledger.dbt("compile", "--target", "postgres", "--no-introspect", "--no-populate-cache")
    sql = compiled(ledger)
    assert "logs.calls" in sql["raw_llm__table_calls"]
    assert "remainder" in sql["rpt_llm__chargeback"]


def test_the_sql_of_a_build_is_the_sql_that_no_data_gives(sample, tmp_path):
    unbuilt = Ledger(tmp_path, llm_data_dir=None)
    unbuilt.dbt("compile", "--no-introspect", "--no-populate-cache")
    # They differ in where and when they ran, and a build casts the columns that it has found.
    noise = re.compile(rf'{tmp_path}|{sample.project.parent}|"|20\d\d-\d\d-\d\d[ :.\d]*')
    built, expected = (
        {
            name: re.sub(r"cast\((\w+) as varchar\)", r"\1", noise.sub("", sql))
            for name, sql in compiled(ledger).items()
        }
        for ledger in (sample, unbuilt)
    )
    # These two record the build itself.
    different = {name for name in built if built[name] != expected[name]}
    assert different == {"raw_llm__build", "out_llm__build"}


def test_an_engine_that_is_not_supported_is_told_so_in_one_line(tmp_path):
    ledger = Ledger(tmp_path)
    check = ledger.project / "macros/engines/spell.sql"
    check.write_text(check.read_text().replace("('duckdb', ", "("))
    printed = ledger.dbt("build", fails=True)
    assert printed.count("llm_ledger runs on DuckDB, Postgres and Spark, and not on duckdb.") == 1
    assert "START" not in printed
