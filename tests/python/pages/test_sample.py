"""The files of the sample's build, as Chromium and a spreadsheet see them."""

import csv
import re
from decimal import Decimal
from urllib.parse import unquote

import duckdb
import openpyxl
import pytest

from llm_ledger.pages.reports import write_reports

NOVEMBER = "'2026-11-01'"
PHONE = 360


def cells(page, selector):
    return page.eval_on_selector_all(
        selector, "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    )


def test_the_build_says_where_the_pages_are(sample):
    assert f"{sample.output}/reports/index.html" in sample.printed
    assert f"{sample.output}/reports/monthly-2026-12.html" in sample.printed


def test_every_mart_but_the_calls_has_a_parquet_copy_with_its_rows_and_types(sample):
    marts = {path.stem for path in sample.project.glob("models/marts/**/*_llm__*.yml")}
    copies = {path.stem: path for path in (sample.output / "marts").iterdir()}
    assert set(copies) == marts - {"fct_llm__calls"}
    with duckdb.connect(sample.database, read_only=True) as database:
        for name, path in copies.items():
            copy, mart = database.read_parquet(str(path)), database.table(name)
            assert (copy.description, copy.shape) == (mart.description, mart.shape), name
            assert not mart.except_(copy).fetchall(), name


def test_every_link_leads_to_a_file_and_every_file_is_linked(sample):
    reports = sample.output / "reports"
    linked = {
        (page.parent / unquote(link)).resolve()
        for page in reports.rglob("*.html")
        for link in re.findall(r'<a href="([^"]+)"', page.read_text(encoding="utf-8"))
    }
    assert linked == {path.resolve() for path in reports.rglob("*.*")}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_kind_of_page_is_drawn_and_fits_a_phone(marts, tmp_path, visit, language):
    write_reports(marts, tmp_path, language)
    charts = {"monthly-2026-11": 3, "weekly-2026-11-09": 3, "index": 0, "rules": 0}
    for name, count in (charts | {"chargeback-2026-11": 0, "statements/*-11-support-*": 0}).items():
        page = visit(next((tmp_path / "reports").glob(f"{name}.html")), PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE, name
        tallest = page.eval_on_selector_all(
            ".spans", "charts => charts.map(chart => chart.getBoundingClientRect().height)"
        )
        assert len(tallest) == count and all(height > 40 for height in tallest), name
        assert not re.search(r"\bNone\b|[{}]|nan", page.inner_text("body").replace("finance", ""))


def test_the_monthly_page_shows_the_figures_of_the_marts(sample, visit):
    page = visit(sample.output / "reports/monthly-2026-11.html")
    figures = (
        "calls, prompt_hit_rate, no_cache_cost, book_cost, saving, saving_rate, platform_saving"
    )
    layout = "{}|{:,}|{:.1%}|{:,.2f}|{:,.2f}|{:,.2f}|{:.1%}|{:,.2f}"
    rows = sample.query(f"""
        (select model, {figures} from rpt_llm__cache_monthly where month_start = {NOVEMBER}
            order by book_cost desc)
        union all select 'Total', {figures} from rpt_llm__monthly where month_start = {NOVEMBER}""")
    assert cells(page, "#models tbody tr") == [layout.format(*row).split("|") for row in rows]

    [(saving, hit_rate, payback)] = sample.query(f"""select saving, prompt_hit_rate,
        payback_progress from rpt_llm__monthly where month_start = {NOVEMBER}""")
    first = page.inner_text("main > :first-child")
    assert all(text in first for text in (f"{saving:,.2f}", f"{hit_rate:.1%}", f"{payback:.1%}"))

    risks = sample.query(f"""select saving, payback_progress from rpt_llm__risks
        where month_start = {NOVEMBER} order by scenario""")
    assert [row[1:3] for row in cells(page, "#risk tbody tr")] == [
        [f"{saving:,.2f}", f"{payback:.1%}"] for saving, payback in risks
    ]
    assert "Not counted in payback" in page.inner_text("#upside h2")


def test_the_weekly_page_has_seven_parts_and_its_waterfall_is_the_bridge(sample, visit):
    page = visit(sample.output / "reports/weekly-2026-11-09.html")
    assert [heading[:2] for heading in page.locator("h2").all_inner_texts()] == [
        f"{part}." for part in range(1, 8)
    ]
    [steps] = sample.query("""select sum(columns('previous_cost|_effect|^cost$'))
        from rpt_llm__cost_bridge where period = 'week' and period_start = '2026-11-09'""")
    tips = page.locator("[aria-label='Why cost moved'] title").all_text_contents()
    assert [Decimal(tip.split()[-1].replace(",", "")) for tip in tips] == [
        round(step, 2) for step in steps
    ]
    assert "moved most was coding_agent, up" in page.inner_text("#conclusion")
    assert page.locator(".flag").evaluate_all("flags => flags.map(flag => flag.id)") == ["shifted"]


def test_the_workbook_holds_numbers_with_formats_and_lines_to_sign(sample):
    book = openpyxl.load_workbook(sample.output / "reports/monthly-2026-11.xlsx")
    [(cost, hit_rate)] = sample.query(f"""select cost::double, prompt_hit_rate
        from rpt_llm__monthly where month_start = {NOVEMBER}""")
    summary = {label.value: figure for label, figure, *_ in book["Summary"].rows}
    assert summary["Cost"].value == pytest.approx(cost, abs=1e-9)
    assert summary["Prompt hit rate"].value == pytest.approx(hit_rate, abs=1e-12)
    assert summary["Cost"].number_format == "#,##0.00"
    assert summary["Prompt hit rate"].number_format == "0.0%"
    assert {"Prepared by", "Reviewed by", "Approved by"} <= set(summary)

    def column(sheet, heading):
        return next(
            cells for title, *cells in zip(*book[sheet].values, strict=True) if title == heading
        )

    *teams, total = column("By team", "Cost")
    assert sum(teams) == pytest.approx(total) == cost
    assert sum(column("Prices", "Cost")) == pytest.approx(summary["Cost of calls"].value)
    assert sum(column("Reconciliation", "Billed")) == pytest.approx(summary["Billed"].value)
    assert "knowledge_search" in column("Allocation rules", "Value")


def test_the_journal_balances_and_equals_the_chargeback(sample):
    with (sample.output / "reports/journal-2026-11.csv").open(encoding="utf-8-sig") as file:
        lines = list(csv.DictReader(file))
    debits = {line["cost_center"]: Decimal(line["debit"]) for line in lines if line["debit"]}
    assert debits == dict(
        sample.query(f"""select replace(team, '(unknown)', ''), amount from rpt_llm__chargeback
            where posting_month = {NOVEMBER} and amount <> 0""")
    )
    assert sum(debits.values()) == sum(Decimal(line["credit"] or 0) for line in lines)
    assert {(line["date"], line["mode"]) for line in lines} == {("2026-11-30", "showback")}
    assert all("do not post" in line["description"] for line in lines)


def test_the_same_marts_give_the_same_bytes_on_another_connection(sample, marts, tmp_path):
    for name in write_reports(marts, tmp_path):
        assert (tmp_path / name).read_bytes() == (sample.output / name).read_bytes(), name


def test_only_our_files_of_periods_that_are_gone_are_removed(marts, tmp_path):
    before = set(write_reports(marts, tmp_path))
    theirs = {"reports/monthly-2026-09 signed.xlsx", "reports/statements/2026-09-notes.html"}
    for name in theirs:
        (tmp_path / name).write_text("Mine")
    marts.execute("delete from rpt_llm__periods where period_start < '2026-10-01'")
    after = set(write_reports(marts, tmp_path))
    assert after == {name for name in before if not re.search("2026-0[89]", name)}
    assert {
        path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*")
    } == after | theirs


@pytest.mark.parametrize(
    "change",
    ["delete from rpt_llm__periods", "update rpt_llm__data_issues set severity = 'error'"],
)
def test_empty_or_faulty_marts_write_nothing(marts, tmp_path, change):
    marts.execute(change)
    assert write_reports(marts, tmp_path) == list(tmp_path.iterdir()) == []
