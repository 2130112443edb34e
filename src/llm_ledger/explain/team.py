"""From a team's chargeback to its journal lines, shares, calls, files and prices."""

from collections.abc import Iterator
from datetime import date

from llm_ledger.explain.database import CannotExplain, Ledger
from llm_ledger.explain.pricing import usage_lines
from llm_ledger.explain.text import call_count, exact, table, total
from llm_ledger.explain.trail import place, posting_lines

_IN_MONTH = "date_trunc('month', cost_date) = $month"
# The days, teams and features whose cost is the team's own, and those of a pool that it shares.
_OWN = f"""
    from int_llm__incurred_costs
    where {_IN_MONTH} and allocation <> 'shared' and coalesce(team, '(unknown)') = $name
"""
_POOL = (
    f"from int_llm__incurred_costs where {_IN_MONTH} and allocation = 'shared' and feature = $name"
)
_MOST_FILES = 50


def team_lines(ledger: Ledger, team: str, month: date) -> Iterator[str]:
    charges = ledger.rows(
        """
        select charges.*, closed_at, closed_in, reason
        from rpt_llm__chargeback as charges
        left join dim_llm__closed_months on posting_month = month_start
        where posting_month = $month order by team
        """,
        month=month,
    )
    charge = next((charge for charge in charges if charge.team == team.strip()), None)
    if charge is None:
        teams = ", ".join(repr(charge.team) for charge in charges) or "no team"
        raise CannotExplain(f"{team!r} has no posting in {month:%Y-%m}, which has {teams}.")
    currency = ledger.rows("from int_llm__gate")[0].currency
    yield f"{charge.team}, {month:%Y-%m}: {currency} {charge.amount:,} ({charge.mode})"
    if charge.is_closed:
        yield f"Closed at {charge.closed_at} UTC, in closed/{charge.closed_in}."
        yield from [f"Reason: {charge.reason}"] if charge.reason else []
    else:
        yield "The month was open at the last build, so this may still change."
    yield from ("", "Journal lines")
    posted = "team = $team and posting_month = $month"
    yield from posting_lines(ledger, posted, team=charge.team, month=month)
    yield f"  In cents, {charge.amount:,}: the month's spare cents go to the largest remainders."
    for served in ledger.rows(
        f"select distinct service_month from fct_llm__journal where {posted} order by all",
        team=charge.team,
        month=month,
    ):
        yield from _service_month(ledger, charge.team, served.service_month)


def _service_month(ledger: Ledger, team: str, month: date) -> Iterator[str]:
    """The working is today's. What it differs by from a closed figure is a restatement."""
    own = total(row.cost for row in ledger.rows(_OWN, name=team, month=month))
    shares = ledger.rows(
        """
        from fct_llm__allocations where team = $team and date_trunc('month', period_start) = $month
        order by feature, period_start, rule_from
        """,
        team=team,
        month=month,
    )
    shared = total(share.cost for share in shares)
    postings = ledger.rows(
        """
        select posting_month, entry_kind, sum(amount) as amount from fct_llm__journal
        where team = $team and service_month = $month group by all order by all
        """,
        team=team,
        month=month,
    )
    yield from ("", f"The cost of {month:%Y-%m}, at today's prices and rules")
    yield f"  {exact(own)} own + {exact(shared)} shared = {exact(total([own, shared]))}, posted as"
    yield from table(((f"{p.posting_month:%Y-%m}", p.entry_kind, p.amount) for p in postings), 4)
    yield from _incurred(ledger, "Own cost", _OWN, team, month)
    if shares:
        yield from ("", "Shares: pool × the team's usage / all teams' usage")
        yield from table(
            (
                *(share.feature, f"from {share.rule_from}", f"by {share.driver}", share.pool_cost),
                f"× {exact(share.team_usage)} / {exact(share.total_usage)}"
                if share.total_usage
                else "taken by nobody",
                *("=", share.cost),
            )
            for share in shares
        )
    for feature in sorted({share.feature for share in shares}):
        yield from _incurred(ledger, f"The pool of {feature}", _POOL, feature, month)


def _incurred(ledger: Ledger, title: str, scope: str, name: str, month: date) -> Iterator[str]:
    def within(rows: str, day: str) -> str:
        return f"""
            from {rows} as own semi join ({scope}) as scope on own.{day} = scope.cost_date
                and own.team is not distinct from scope.team
                and own.feature is not distinct from scope.feature
        """

    values = {"name": name, "month": month}
    incurred = ledger.rows(scope, **values)
    if not incurred:
        return
    yield from ("", f"{title}: {exact(total(row.cost for row in incurred))}")
    yield from usage_lines(ledger, within("int_llm__usage_daily", "call_date"), **values)

    files = ledger.rows(
        f"""
        select source_file, max(row_key) as row_key, sum(calls) as calls,
            min(request_id) as request_id
        {within("int_llm__calls", "call_date")}
        -- Unlike the report's day, the logged time lets DuckDB pass over the other months' files.
        where logged_at >= $month::date - 2 and logged_at < last_day($month::date) + 3
        group by all order by calls desc, source_file
        """,
        **values,
    )
    yield from ["  Logged in"] if files else []
    yield from table(
        (
            (place(file), call_count(file.calls), file.request_id and f"such as {file.request_id}")
            for file in files[:_MOST_FILES]
        ),
        indent=4,
    )
    if len(files) > _MOST_FILES:
        yield f"    and {len(files) - _MOST_FILES:,} more files, which fct_llm__calls lists"

    other_costs = within("int_llm__other_costs", "cost_date")
    lines = ledger.rows(f"{other_costs} order by cost_date, source_file, source_row", **values)
    yield from ["  Costs that are not calls"] if lines else []
    yield from table(
        (
            (
                *(place(line), line.cost_date, line.feature),
                f"{line.currency} {exact(line.amount)} × {exact(line.fx_rate)}",
                *("=", line.cost),
            )
            for line in lines
        ),
        indent=4,
    )
