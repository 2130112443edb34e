"""Everything under reports/: which files there are, and what goes into each."""

from collections.abc import Collection, Iterator
from datetime import date, timedelta
from pathlib import Path

from duckdb import DuckDBPyConnection

from llm_ledger.pages import folder
from llm_ledger.pages.books import Books, Row, is_reportable
from llm_ledger.pages.journal import Accounts, journal_csv
from llm_ledger.pages.templating import render
from llm_ledger.pages.wording import Wording
from llm_ledger.pages.workbook import workbook

File = tuple[str, bytes]
MONTHS_IN_TREND = 12
WEEKS_IN_TREND = 8


def write_reports(
    connection: DuckDBPyConnection,
    output: Path,
    language: str = "en",
    accounts: Accounts | None = None,
) -> list[str]:
    """Write the pages, workbooks, statements and journals, and return their paths under `output`.

    The connection must offer each of `books.RELATIONS` by its bare name, as a table or a view.
    """
    if not is_reportable(connection):
        return []
    reports, written = output / "reports", []
    for name, content in _files(Wording.load(language), Books(connection), accounts or Accounts()):
        folder.write(reports / name, content)
        written.append(name)
    folder.remove_outdated(reports, set(written))
    return [f"reports/{name}" for name in written]


def write_closed_reports(
    connection: DuckDBPyConnection,
    close: Path,
    language: str,
    accounts: Accounts,
    months: Collection[date],
) -> None:
    """Write the pages, workbooks, statements and journals of these months alone."""
    for name, content in _months(Wording.load(language), Books(connection), accounts, months):
        folder.write(close / "reports" / name, content)


def _months(
    wording: Wording, books: Books, accounts: Accounts, starts: Collection[date]
) -> Iterator[File]:
    trend: list[Row] = []
    for start, month in books.months.items():
        if month.cost is not None:
            trend = [*trend, month][-MONTHS_IN_TREND:]
        if start in starts and month.cost is not None:
            say, name = wording.for_amounts(month.currency, month.cost), f"monthly-{start:%Y-%m}"
            yield f"{name}.html", render("monthly", say, books=books, period=month, history=trend)
            yield f"{name}.xlsx", workbook(say, books, month)
        if start in starts and month.mode:
            yield from _postings(wording, books, month, accounts)


def _files(wording: Wording, books: Books, accounts: Accounts) -> Iterator[File]:
    yield from _months(wording, books, accounts, books.months)
    months = [month for month in books.months.values() if month.cost is not None]
    weeks = list(books.weeks.values())
    for end, week in enumerate(weeks, 1):
        page = render(
            "weekly",
            wording.for_amounts(week.currency, week.cost),
            books=books,
            period=week,
            previous=books.weeks.get(week.period_start - timedelta(weeks=1)),
            history=weeks[:end][-WEEKS_IN_TREND:],
        )
        yield f"weekly-{week.period_start}.html", page
    say = wording.for_amounts(months[-1].currency, max(month.cost for month in months))
    splits = books.latest_splits()
    yield folder.RULES, render("rules", say, rules=books.rules, splits=splits, period=months[-1])
    # The index comes last: until every page is new, it keeps its notice that they are old.
    listed = list(books.months.values())
    yield folder.INDEX, render("index", say, months=listed, weeks=weeks, warnings=books.warnings)


def _postings(wording: Wording, books: Books, month: Row, accounts: Accounts) -> Iterator[File]:
    start = month.period_start
    charges, journal = books.chargeback[start], books.journal(start)
    say = wording.for_amounts(month.currency, None)
    yield f"journal-{start:%Y-%m}.csv", journal_csv(say, month, charges, accounts)
    yield f"chargeback-{start:%Y-%m}.html", render("chargeback", say, period=month, charges=charges)
    for charge in charges:
        lines = journal[charge.team]
        largest = max((abs(line.amount) for line in lines), default=None)
        say = wording.for_amounts(month.currency, largest)
        page = render("statement", say, period=month, charge=charge, lines=lines)
        yield folder.statement_name(start, charge.team), page
