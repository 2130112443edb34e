import io

import openpyxl
import pytest

from llm_ledger.ingest.reader import Unreadable

HEADER = ["usage_date_utc", "cost_usd"]


def workbook(second_header, state):
    book = openpyxl.Workbook()
    second = book.create_sheet("September")
    second.sheet_state = state
    for sheet, header, amount in ((book.active, HEADER, 100), (second, second_header, 9000)):
        sheet.append(header)
        sheet.append(["2026-08-03", amount])
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_a_visible_sheet_of_no_known_layout_is_refused_by_name(read):
    with pytest.raises(Unreadable, match="September"):
        read("anthropic_bills", {"a.xlsx": workbook(["day", "dollars"], "visible")})


def test_a_hidden_sheet_with_money_is_reported(read):
    bill = read("anthropic_bills", {"a.xlsx": workbook(HEADER, "hidden")})
    assert bill.sums("amount", "source_file") == {"a.xlsx": 100}
    assert [(kind, "September" in detail) for _, kind, detail in bill.notices] == [
        ("skipped_row", True)
    ]
