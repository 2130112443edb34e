"""The way from a figure to its calls, files, prices and exchange rates, as text."""

import re
from datetime import date
from pathlib import Path

from llm_ledger.explain.call import call_lines
from llm_ledger.explain.database import CannotExplain, open_ledger
from llm_ledger.explain.team import team_lines
from llm_ledger.explain.text import printable

__all__ = ["CannotExplain", "explain"]


def explain(
    database: Path,
    *,
    team: str | None = None,
    month: str | None = None,
    request_id: str | None = None,
) -> str:
    """Explain a team's chargeback for a posting month such as `2026-08`, or one call's cost."""
    with open_ledger(database) as ledger:
        if request_id is not None and team is None and month is None:
            return printable(call_lines(ledger, request_id))
        if request_id is None and team is not None and month is not None:
            return printable(team_lines(ledger, team, _first_day(month)))
    raise CannotExplain("give a team and a month, or a request id.")


def _first_day(month: str) -> date:
    written = re.fullmatch(r"(20\d\d)[-/](0?[1-9]|1[0-2])(?:[-/]0?1)?", month.strip())
    if not written:
        raise CannotExplain(f"{month!r} is not a month such as 2026-08.")
    return date(int(written[1]), int(written[2]), 1)
