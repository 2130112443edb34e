"""One ledger with all that can go wrong on a page: a breach, 40 models, long and hostile names."""

import re

import duckdb
import openpyxl
import pytest
from ledger import Ledger

from llm_ledger.ingest.privacy import cut_short
from llm_ledger.pages.reports import write_reports

TAG = "<img src=x onerror=alert(1)>"
TEAMS = [TAG, "=1+1", "<r>rich</r>", "../客服", "{{ 7 * 7 }} {cost}"] + [
    f"team {number} " + "with a long name " * 6 for number in range(9)
]
MODELS = [f"model-{number}-" + "with-a-long-name-" * 4 for number in range(40)]
SECRET = "sk-live-0123456789abcdefghij"


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    ledger = Ledger(tmp_path_factory.mktemp("it's awkward"), llm_chargeback_from="2026-05-01")
    prices = "".join(f"acme,{model},USD,10,30,1,12,1,10\n" for model in MODELS)
    ledger.seed(
        "llm_price_overrides",
        "provider,model,currency,input_per_mtok,output_per_mtok,cache_read_per_mtok,"
        f"cache_write_per_mtok,response_hit_per_mtok,response_write_per_mtok\n{prices}",
    )
    ledger.seed("llm_cache_investments", "date,amount\n2026-04-01,9000000")
    ledger.seed("llm_owners", f"match_on,value,team\napi_key,{SECRET},=1+1")
    ledger.seed("llm_exclusions", "match_on,value,reason,approved_by\nrequest_id,test,=A1,Ann")
    budgets = "".join(f"team,{team},1\n" for team in TEAMS[5:])
    ledger.seed("llm_budgets", f"scope,name,monthly_amount\n{budgets}")
    calls = [
        f"{day}T10:00:00Z,,{model},{team},{team},9000000000,{cached},900000000,{cache},own"
        for day, cached in (("2026-04-30", 0), ("2026-05-04", 0), ("2026-05-31", 6000000000))
        for model, team, cache in zip(MODELS, [*TEAMS, ""] * 3, ["hit", "write"] * 20, strict=False)
    ]
    header = (
        "ts,request_id,model,team,feature,input_tokens,cached_tokens,output_tokens,"
        "response_cache,cache_owner"
    )
    more = [
        f"2026-03-02T10:00:00Z,,{MODELS[0]},tiny,,20,0,3,,",
        f"2026-05-04T10:00:00Z,test,{MODELS[0]},,,1,0,1,,",
        f"2026-05-04T10:00:00Z,,{MODELS[0]},,,9000000,8000000,1,,platform",
    ]
    ledger.write("calls/log.csv", "\n".join([header, *calls, *more]))
    ledger.write("costs/gpu.csv", "date,amount,currency,feature\n2026-01-15,-40,USD,refund")
    bills = "provider,date,amount,currency\nacme,2026-05-04,1,USD\nacme,2026-05-31,1,USD"
    ledger.write("bills/acme.csv", bills)
    ledger.printed = ledger.dbt("build", fails=True)
    ledger.reports = ledger.output / "reports"
    return ledger


def files(ledger):
    return {path: path.read_bytes() for path in ledger.output.rglob("*") if path.is_file()}


def test_a_breach_fails_the_build_after_the_pages_that_mark_it(awkward, visit):
    assert "ledger_agrees_with_bills failed" in awkward.printed
    assert (awkward.output / "marts/rpt_llm__reconciliation.parquet").is_file()
    assert visit(awkward.reports / "index.html").locator("[role=alert]").count() == 0
    assert "disagree" in visit(awkward.reports / "monthly-2026-05.html").inner_text("#conclusion")
    week = visit(awkward.reports / "weekly-2026-05-04.html")
    assert week.is_visible("#variance") and week.is_visible("#untagged")


def test_text_from_the_logs_stays_text(awkward, visit):
    page = visit(awkward.reports / "chargeback-2026-05.html", width=360)
    assert {team.strip() for team in TEAMS} < set(page.locator("td a").all_text_contents())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for path, content in files(awkward).items():
        assert path.suffix != ".html" or TAG.encode() not in content
    book = openpyxl.load_workbook(awkward.reports / "monthly-2026-05.xlsx")
    texts = {cell.value for sheet in book for row in sheet for cell in row if cell.data_type == "s"}
    assert {*TEAMS[:5], "=A1", cut_short(SECRET)} < texts
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    assert SECRET not in visit(awkward.reports / "rules.html").content()


def test_a_month_of_less_than_a_cent_shows_its_digits(awkward, visit):
    assert "0.000290" in visit(awkward.reports / "monthly-2026-03.html").inner_text("#models")
    [statement] = awkward.reports.glob("statements/2026-03-tiny-*")
    assert "0.000290" in visit(statement).inner_text("table")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_fullest_month_shows_its_restatements_and_prints_on_one_sheet(
    awkward, tmp_path, visit, language
):
    with duckdb.connect() as marts:
        for path in (awkward.output / "marts").iterdir():
            marts.read_parquet(str(path)).create(path.stem)
        marts.execute("""
            update rpt_llm__periods set closed_on = '2026-06-03', restated_later = 1234.5,
                restatements_posted = -77, closing_reason = repeat('The bill is late. ', 40)
            where period = 'month' and period_start = '2026-05-01';
            insert into fct_llm__journal values
                ('2026-05-01', '2026-04-01', 'restatement', '=1+1', 'f', 'p', 'm', 'direct', -77)
        """)
        write_reports(marts, tmp_path, language)
    page = visit(tmp_path / "reports/monthly-2026-05.html")
    assert page.is_visible("header .closed") and page.is_visible("header .restated")
    assert all(amount in page.inner_text("#books") for amount in ("1,234.50", "-77.00"))
    assert page.locator("#models tbody tr:visible").count() == len(MODELS) + 1
    # A reader may have none of our fonts, and this usual stand-in is the widest.
    for font in ("", "DejaVu Sans"):
        page.evaluate("font => document.body.style.fontFamily = font", font)
        assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1
    book = openpyxl.load_workbook(tmp_path / "reports/monthly-2026-05.xlsx")
    assert list(book.worksheets[5].values)[1][2:] == ("=1+1", "f", "p", "m", -77)
    [statement] = tmp_path.glob("reports/statements/2026-05-1-1-*")
    assert re.search(
        r"(Restatement of April 2026|4月的重述)\s+f\s", visit(statement).inner_text("table")
    )


def test_an_empty_build_touches_nothing_and_an_error_marks_the_pages_old(awkward, visit):
    before = files(awkward)
    awkward.dbt("build", "--empty", "--select", "path:models/outputs")
    assert files(awkward) == before

    with duckdb.connect(awkward.database) as database:
        database.execute(
            "insert into rpt_llm__data_issues values ('unpriced', 'error', ?, 'No price', 1)", [TAG]
        )
        database.execute("update int_llm__gate set errors = 1")
    selected = ("inputs_have_no_errors", "out_llm__notice+")
    printed = awkward.dbt("build", "--select", *selected, fails=True)
    assert re.search(r"SKIP relation \S+out_llm__reports", printed)
    index, issues = (
        awkward.reports / "index.html",
        awkward.output / "marts/rpt_llm__data_issues.parquet",
    )
    assert {path for path, content in files(awkward).items() if content != before[path]} == {
        index,
        issues,
    }
    page = visit(index)
    assert all(text in page.inner_text("[role=alert]") for text in ("are old", TAG, "No price"))
    assert page.is_visible("a[href='monthly-2026-05.html']")
    assert ("No price",) in duckdb.read_parquet(str(issues)).select("detail").fetchall()
