"""What must hold of the project as a whole, checked on the built sample."""

import re

import pytest

MARTS = re.compile(r"(fct|dim|rpt)_llm__")


@pytest.fixture(scope="module")
def marts(manifest):
    return [node for node in manifest["nodes"].values() if MARTS.match(node["name"])]


def test_the_money_rules_pass_their_unit_tests(sample, manifest):
    printed = sample.dbt("test", "--select", "test_type:unit")
    assert len(re.findall(r" of \d+ PASS ", printed)) == len(manifest["unit_tests"]) > 15


def test_a_passing_build_ends_with_the_headline_figures(sample):
    [(calls, cost)] = sample.query("select sum(calls), sum(cost) from rpt_llm__monthly")
    for expected in [f"{calls:,}", f"USD {cost:,.2f}", "Untagged share", "made-up sample"]:
        assert expected in sample.printed


def test_every_mart_has_a_contract_and_describes_its_grain_and_columns(marts):
    for mart in marts:
        assert mart["contract"]["enforced"], mart["name"]
        assert mart["description"].startswith("One row"), mart["name"]
        assert all(column["description"] for column in mart["columns"].values()), mart["name"]


def test_every_build_checks_the_grain_of_every_mart_that_has_one(manifest, marts):
    checked = manifest["parent_map"]["test.llm_ledger.marts_have_one_row_at_their_grain"]
    unchecked = {mart["name"] for mart in marts if mart["unique_id"] not in checked}
    without_grain = {mart["name"] for mart in marts if "grain" not in mart["config"]["meta"]}
    assert unchecked == without_grain == {"fct_llm__calls", "rpt_llm__data_issues"}


def test_money_is_never_a_float(sample):
    floats = sample.query("""
        select table_name, column_name from information_schema.columns
        where regexp_matches(table_name, '^(fct|rpt)_') and data_type not like 'DECIMAL%'
            and regexp_matches(column_name, '(^|_)(cost|saving|amount|variance|effect)$')
    """)
    assert floats == []


def test_every_analysis_answers_its_question_on_the_sample(sample):
    sample.dbt("compile", "--select", "resource_type:analysis")
    analyses = list((sample.project / "target/compiled/llm_ledger/analyses").glob("*.sql"))
    assert len(analyses) == len(list((sample.project / "analyses").glob("*.sql")))
    for analysis in analyses:
        assert sample.query(analysis.read_text()), analysis.name
