"""No sheet, array or member of a zip is lost in silence, and no header is too large to refuse."""

import json
import zipfile
from datetime import date

import openpyxl
import pyarrow as pa
import pytest
import xlsxwriter

from llm_ledger.ingest.bills.readers import costs
from llm_ledger.ingest.formats.blocks import MAX_COLUMNS, MAX_HEADER_BYTES
from llm_ledger.ingest.formats.tables import table_rows
from llm_ledger.ingest.logs.readers import calls
from llm_ledger.ingest.reader import Unreadable

HEADER = ["date", "feature", "amount", "currency"]
FIRST = [HEADER, ["2026-08-03", "gpu", 100, "USD"]]
LINE = ["2026-08-04", "gpu", 9000, "USD"]
RENAMED = ["date", "feature", "amount (USD)", "currency"]


def workbook(hidden=None, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == hidden else "visible"
        for row in rows:
            sheet.append(row)
    return book


def total(rows):
    assert [row.get("problem") for row in rows] == [None] * len(rows)
    return sum(row["amount"] for row in rows)


@pytest.mark.parametrize(
    "rows",
    [
        [RENAMED, LINE],
        [LINE],
        [*[[]] * 150, RENAMED, LINE],
        [["Day", "Cost"], [date(2026, 8, 4), 9000]],
        [["Item", "Owner", "Cost"], ["gpu", "ann", "$4,000"], ["disk", "bo", "$5,000"]],
        [["日期", "项目", "金额"], ["2026年8月4日", "gpu", "9000元"]],
        [["Month", "Item", "Cost"], ["Aug 2026", "gpu", "USD 9,000"]],
        [*[["a note"]] * 101, HEADER, LINE],
    ],
)
def test_a_sheet_of_other_records_is_refused_by_name(read_file, rows):
    for sheets in ({"July": FIRST, "August": rows}, {"August": rows, "July": FIRST}):
        with pytest.raises(Unreadable, match=r"the sheet `August` has no column for .*hide"):
            read_file(costs, workbook(**sheets))


def test_a_providers_workbook_names_the_sheet_too(tmp_path):
    workbook(July=FIRST, August=[RENAMED, LINE]).save(tmp_path / "bill")
    with pytest.raises(Unreadable, match="the sheet `August` does not have the columns"):
        list(table_rows(tmp_path / "bill", lambda names: "amount" in names))


def test_a_cover_sheet_is_no_table(read_file):
    cover = [
        ["Costs of August"],
        ["Prepared by", "Ann"],
        ["Period", date(2026, 8, 1), date(2026, 8, 31)],
        ["Currency", "USD"],
        ["Total", 9100],
        ["amount", "What was paid"],
    ]
    rows, notices = read_file(costs, workbook(Cover=cover, July=FIRST, August=[HEADER, LINE]))
    assert (total(rows), notices) == (9100, [])


def test_a_sheet_that_is_called_a_summary_is_passed_over_unless_it_is_like_the_others(read_file):
    sums = [["feature", "amount", "currency"], ["gpu", 100, "USD"], ["Total", 100, "USD"]]
    rows, notices = read_file(costs, workbook(July=FIRST, Summary=sums, 汇总=sums))
    assert (total(rows), notices) == (100, [])
    for sheets in ({"August": sums}, {"Summary": [RENAMED, LINE]}):
        with pytest.raises(Unreadable, match="hide the sheet"):
            read_file(costs, workbook(July=FIRST, **sheets))


def test_a_hidden_sheet_is_reported_if_it_has_the_header(read_file):
    rows, (notice,) = read_file(costs, workbook("Old", July=FIRST, Old=[HEADER, LINE, LINE]))
    assert (total(rows), notice.kind, notice.row_count) == (100, "skipped_row", 2)
    assert "`Old` is hidden" in notice.detail
    assert read_file(costs, workbook("Old", July=FIRST, Old=[RENAMED, LINE]))[1] == []


def test_a_formula_with_no_saved_value_is_not_blank(read_file):
    header = ["ts", "model", "input_tokens", "output_tokens", "team", "note"]
    sheet = [
        header,
        ["2026-08-03", "m", "=500*2", 1],
        ["2026-08-03", "m", 1, 1, None, "=1+1"],
        ["2026-08-03", "m", 1, 1, '="a"'],
        ["Total", None, "=SUM(C2:C4)"],
    ]
    rows, _ = read_file(calls, workbook(Calls=sheet))
    assert [(row["problem"] or "").split(" value")[0] for row in rows] == [
        "input_tokens: is a formula with no saved",
        "",
        "team: is a formula with no saved",
    ]


def test_the_zero_that_a_program_saves_for_a_formula_is_no_value(read_file, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "table") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([HEADER, LINE, LINE, LINE]):
            sheet.write_row(number, 0, row)
        sheet.write_formula("C2", "=4500*2", value=9000)
        sheet.write_formula("C3", "=4500*2")
        sheet.write_number("C4", 0)
    rows, _ = read_file(costs, None)
    assert [(row["amount"], bool(row["problem"])) for row in rows] == [
        (9000, False),
        (None, True),
        (0, False),
    ]


def record(cells, header=HEADER):
    return dict(zip(header, cells, strict=True))


def test_every_array_with_the_header_is_read(read_file):
    document = {
        "july": [record(FIRST[1])],
        "later": {"august": [None, record(LINE)]},
        "links": [{"rel": "self", "href": "/costs"}],
        "months": ["2026-07", "2026-08"],
    }
    assert total(read_file(costs, json.dumps(document, indent=1))[0]) == 9100


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (record(LINE, RENAMED), "the array more has no column for amount"),
        (record(LINE) | {"team": "a"}, "the arrays data and more have different keys"),
    ],
)
def test_an_array_of_other_records_is_refused_by_name(read_file, other, cause):
    with pytest.raises(Unreadable, match=cause):
        read_file(costs, [{"data": [record(FIRST[1])], "more": [other]}])


def test_a_zips_member_is_refused_by_name(read_file, tmp_path):
    with zipfile.ZipFile(tmp_path / "costs.zip", "w") as archive:
        archive.writestr("july.json", json.dumps(record(FIRST[1])))
        archive.writestr("august.json", json.dumps(record(LINE, RENAMED)))
    with pytest.raises(Unreadable, match=r"august\.json in the zip: it has no column for amount"):
        read_file(costs, None, "costs.zip")


@pytest.mark.parametrize("form", ["csv", "json", "xlsx", "parquet"])
@pytest.mark.parametrize(("count", "length"), [(MAX_COLUMNS, 1), (50, 30_000)])
def test_a_header_past_the_limit_is_refused(read_file, form, count, length):
    header = [*HEADER, *("x" * length + str(number) for number in range(count))]
    content = {
        "csv": lambda: f"{','.join(header)}\n2026-08-03,gpu,1,USD\n",
        "json": lambda: [dict.fromkeys(header, 1)],
        "xlsx": lambda: workbook(Wide=[header]),
        "parquet": lambda: pa.table([pa.nulls(0)] * len(header), header),
    }[form]()
    with pytest.raises(Unreadable, match="header is larger than 1 MiB, or has more than 16,384"):
        read_file(costs, content)


def test_a_long_row_under_the_header_is_read(read_file):
    note = "é" * MAX_HEADER_BYTES
    assert total(read_file(costs, f"{','.join(HEADER)},note\n2026-08-03,a,7,USD,{note}\n")[0]) == 7
    assert total(read_file(costs, [record(LINE) | {"note": note}])[0]) == 9000


def test_a_key_that_is_content_is_not_quoted(read_file):
    prompt = "Why does my cache drop the token that I keep for my secret plan to move to Peru"
    call = {"ts": "2026-08-03", "model": "m", "input_tokens": 1, "output_tokens": 1}
    with pytest.raises(Unreadable, match=r"^\(a name of 79 characters\) would be ignored"):
        read_file(calls, [call | {prompt: 1}])


def test_a_parquet_file_with_no_rows_is_read(read_file):
    assert read_file(costs, pa.table([pa.nulls(0)] * len(HEADER), HEADER)) == ([], [])
