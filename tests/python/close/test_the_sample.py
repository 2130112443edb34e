"""Closing and explaining, on a whole build with its pages."""

import re
import shutil
from decimal import Decimal
from zipfile import ZipFile

import duckdb
import pytest

from llm_ledger.close.archive import read_closes
from llm_ledger.close.checksums import Checksums
from llm_ledger.explain import CannotExplain, explain

NUMBER = r"(-?[\d,.]+)"


def number(text):
    return Decimal(text.replace(",", ""))


def test_a_close_keeps_the_pages_as_signed_and_the_checkout_clean(sample):
    closed = sample.output / "sample_closed"
    try:
        sample.dbt("run-operation", "close_month", "--args", "{month: 2026-09, reason: audit}")
        (close,) = read_closes(closed, Checksums({}))
        signed = {name: path.read_bytes() for name, path in close.files.items()}
        signed["workbook"] = ZipFile(close.files["reports/monthly-2026-09.xlsx"]).read(
            "xl/sharedStrings.xml"
        )
        statement = next(name for name in signed if "statements/2026-09" in name)
        pages = ["monthly-2026-09.html", "chargeback-2026-09.html", "journal-2026-09.csv"]
        for name in ["workbook", statement, *(f"reports/{page}" for page in pages)]:
            assert b"The month was closed on" in signed[name] and b"audit" in signed[name], name
            assert b"not closed" not in signed[name], name
        assert not any("2026-10" in name for name in close.files)
        assert "seeds/llm_list_prices.csv" in close.files
        assert not (sample.project / "sample/data/closed").exists()
    finally:
        shutil.rmtree(closed, ignore_errors=True)
        with duckdb.connect(sample.database) as database:
            database.execute("delete from raw_llm__closed_seals")


def test_the_printed_arithmetic_adds_up_to_each_teams_figure(sample):
    charges = "select team, amount, journal_amount from rpt_llm__chargeback"
    for team, amount, exact in sample.query(f"{charges} where posting_month = '2026-10-01'"):
        text = explain(sample.database, team=team, month="2026-10")
        assert text.startswith(f"{team}, 2026-10: USD {amount:,} (showback)")
        own, shared = map(number, re.search(f"{NUMBER} own . {NUMBER} shared", text).groups())
        assert own + shared == exact

        products = re.findall(f"{NUMBER} +× +{NUMBER} / {NUMBER} += +{NUMBER}", text)
        assert products
        for units, rate, per, cost in (map(number, product) for product in products):
            assert abs(units * rate / per - cost) < Decimal("1e-8")
        for section in re.split("\n\n", text):
            if heading := re.match(f"(?:Own cost|The pool of .*): {NUMBER}", section):
                parts = re.findall(f"^    (?:cost |costs/).*= +{NUMBER}", section, re.MULTILINE)
                assert sum(map(number, parts)) == number(heading[1])


def test_a_call_is_traced_to_its_row_price_and_cost(sample):
    [(request_id, file, row, price_id, cost)] = sample.query("""
        select request_id, source_file, source_row, price_id, cost from fct_llm__calls
        where request_id is not null and cached_tokens > 0 order by request_id limit 1
    """)
    text = explain(sample.database, request_id=request_id)
    assert f"{file} row {row}  counted" in text and price_id in text
    assert number(re.search(f"cost += +{NUMBER}", text)[1]) == cost


@pytest.mark.parametrize(
    ("question", "why"),
    [
        ({"team": "x' or 1=1", "month": "2026-10"}, "has no posting in 2026-10, which has '\\("),
        ({"team": "finance", "month": "October"}, "not a month"),
        ({"request_id": "nobody's"}, "no log has"),
        ({"team": "finance"}, "a team and a month"),
    ],
)
def test_a_question_with_no_answer_says_why(sample, question, why):
    with pytest.raises(CannotExplain, match=why):
        explain(sample.database, **question)


def test_a_database_that_is_not_built_says_so(tmp_path):
    path = tmp_path / "empty.duckdb"
    with pytest.raises(CannotExplain, match="no database"):
        explain(path, request_id="a")
    duckdb.connect(path).close()
    with pytest.raises(CannotExplain, match="no whole ledger"):
        explain(path, request_id="a")
