"""A posting month's charges as a journal that an accounting system can import."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from llm_ledger.pages.books import NO_TEAM, Row
from llm_ledger.pages.sentences import closing
from llm_ledger.pages.wording import Wording

HEADER = (
    *("journal_id", "date", "account", "cost_center", "description"),
    *("debit", "credit", "currency", "mode"),
)
# What a spreadsheet would run as a formula, also after a semicolon where that is its separator.
FORMULA_START = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@＝＋－＠])")


class Accounts(NamedTuple):
    """The account that teams are charged on, and the one that holds the providers' bills."""

    expense: str = "LLM expense"
    clearing: str = "LLM clearing"


def journal_csv(say: Wording, month: Row, charges: Sequence[Row], accounts: Accounts) -> bytes:
    """Two lines a team, a debit and an equal credit, so any subset of teams balances too."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    name = f"{month.period_start:%Y-%m}"
    for charge in charges:
        if not charge.amount:
            continue
        amount = f"{abs(charge.amount):.2f}"
        debit, credit = (amount, ""), ("", amount)
        if charge.amount < 0:
            debit, credit = credit, debit
        description = say(f"journal.{charge.mode}", month=name, team=charge.team)
        if notes := closing(say, month):
            description += f" ({' '.join(notes)})"
        for account, team, sides in (
            (accounts.expense, "" if charge.team in NO_TEAM else charge.team, debit),
            (accounts.clearing, "", credit),
        ):
            texts = [FORMULA_START.sub("'", cell) for cell in (account, team, description)]
            entry = [f"LLM-{name}", month.period_end, *texts, *sides, month.currency, charge.mode]
            writer.writerow(entry)
    # With the byte-order mark, Excel reads Chinese names as UTF-8.
    return text.getvalue().encode("utf-8-sig")
