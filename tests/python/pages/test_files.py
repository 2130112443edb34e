import csv
import io
from datetime import date
from decimal import Decimal

import pytest

from llm_ledger.pages import folder
from llm_ledger.pages.books import Row
from llm_ledger.pages.journal import Accounts, journal_csv
from llm_ledger.pages.wording import Wording


def test_statement_names_are_safe_distinct_and_known_as_ours():
    teams = ["R&D", "r&d", "R/D", "../../up", "CON", "..", "客服" * 200, "𠀀" * 200, "a\0b\n", "İ"]
    names = [folder.statement_name(date(2026, 8, 1), team) for team in teams]
    assert len({name.casefold() for name in names}) == len(teams)
    assert all(folder.DATED_FILE.fullmatch(name) and len(name.encode()) < 240 for name in names)


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    page = tmp_path / "index.html"
    folder.write(page, b"old")
    with pytest.raises(OSError, match="full"), folder.replacing(page) as draft:
        draft.write_bytes(b"ha")
        raise OSError("The disk is full")
    assert [(path, path.read_bytes()) for path in tmp_path.iterdir()] == [(page, b"old")]


def journal(*charges):
    days = {"period_start": date(2026, 8, 1), "period_end": date(2026, 8, 31)}
    month = Row(**days, currency="EUR", closed_on=None, closing_reason=None)
    rows = [Row(team=team, amount=Decimal(amount), mode="chargeback") for team, amount in charges]
    content = journal_csv(Wording.load("en"), month, rows, Accounts("6410", "2190"))
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))[1:]


def test_a_refund_changes_sides_and_nothing_is_posted_for_nothing():
    lines = journal(("sales", "1200.50"), ("support", "-3.00"), ("idle", "0.00"))
    assert [(line[2], line[3], line[5], line[6]) for line in lines] == [
        ("6410", "sales", "1200.50", ""),
        ("2190", "", "", "1200.50"),
        ("6410", "support", "", "3.00"),
        ("2190", "", "3.00", ""),
    ]


@pytest.mark.parametrize(
    ("team", "written"),
    [("=1+1", "'=1+1"), ("@a", "'@a"), (" -2", "' -2"), ("a;+b", "a;'+b"), ("a-b, c", "a-b, c")],
)
def test_a_team_is_never_a_formula_in_the_journal(team, written):
    assert journal((team, "1"))[0][3] == written
