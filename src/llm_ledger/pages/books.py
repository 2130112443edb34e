"""The rows that the pages show. Large marts are cut to their top rows in SQL."""

from collections import defaultdict
from datetime import date
from types import SimpleNamespace as Row
from typing import Any

from duckdb import DuckDBPyConnection

__all__ = ["NO_TEAM", "RELATIONS", "TOP", "Books", "Row", "fetch", "is_reportable", "read_errors"]

# What the connection must offer, by these bare names.
RELATIONS = (
    "dim_llm__prices",
    "fct_llm__allocations",
    "fct_llm__journal",
    "rpt_llm__alerts",
    "rpt_llm__breakdown",
    "rpt_llm__budgets",
    "rpt_llm__cache_monthly",
    "rpt_llm__chargeback",
    "rpt_llm__consumers",
    "rpt_llm__data_issues",
    "rpt_llm__exclusions",
    "rpt_llm__forecast",
    "rpt_llm__monthly",
    "rpt_llm__opportunities",
    "rpt_llm__periods",
    "rpt_llm__prices_used",
    "rpt_llm__reconciliation",
    "rpt_llm__risks",
    "rpt_llm__rules",
    "rpt_llm__weekly",
)
# A page lists this many rows of a long table. One more is read, to know that there are more.
TOP = 8
# Cost under these names has no team to bear it.
NO_TEAM = ("(unknown)", "(shared)")


def fetch(connection: DuckDBPyConnection, query: str) -> list[Row]:
    result = connection.execute(query)
    names = [column[0] for column in result.description]
    return [Row(**dict(zip(names, values, strict=True))) for values in result.fetchall()]


def read_errors(connection: DuckDBPyConnection) -> list[Row]:
    """The first errors, each kind taking its turn."""
    return fetch(
        connection,
        f"""from rpt_llm__data_issues where severity = 'error'
        order by row_number() over (partition by kind order by source_file, detail), kind
        limit {TOP + 1}""",
    )


def is_reportable(connection: DuckDBPyConnection) -> bool:
    """False on the empty marts of `dbt build --empty`, and past an error in `dbt run`."""
    has_periods = fetch(connection, "select period from rpt_llm__periods limit 1")
    return bool(has_periods) and not read_errors(connection)


class Books:
    """Each mart's rows by period, in an order that leaves no ties."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        self.months = self._periods("month", "rpt_llm__monthly")
        self.weeks = self._periods("week", "rpt_llm__weekly")
        self.rules = fetch(connection, "from rpt_llm__rules order by all")
        # Exclusions are disclosed month by month, where a key's value is masked.
        self.warnings = fetch(
            connection,
            f"""from rpt_llm__data_issues where kind <> 'excluded'
            order by row_count desc, columns(*) limit {TOP + 1}""",
        )
        self.models = self._by("month_start", "rpt_llm__cache_monthly", "book_cost desc")
        self.risks = self._by("month_start", "rpt_llm__risks", "scenario")
        self.exclusions = self._by("month_start", "rpt_llm__exclusions", "calls desc")
        self.chargeback = self._by("posting_month", "rpt_llm__chargeback", "amount desc")
        self.forecast = self._by("month_start", "rpt_llm__forecast where team = '(all)'", "team")
        self.budgets = self._by(
            "month_start", "rpt_llm__budgets where status <> 'ok'", "budget desc", top=True
        )
        self.opportunities = self._by(
            "month_start",
            """rpt_llm__opportunities qualify row_number() over (
                partition by month_start, action order by potential_saving desc, feature, model
            ) = 1""",
            "potential_saving desc",
        )
        self.reconciliation = self._by(
            "month_start",
            "rpt_llm__reconciliation",
            "status <> 'breach', status = 'ok', abs(variance) desc",
        )
        self.prices = self._by(
            "month_start",
            """(select used.*, prices.* exclude (price_id, provider, model)
            from rpt_llm__prices_used as used
            left join dim_llm__prices as prices using (price_id))""",
            "provider, model, valid_from nulls first",
        )
        breakdown = "rpt_llm__breakdown where period = '{}' and dimension = '{}'".format
        self.month_teams = self._by("period_start", breakdown("month", "team"), "cost desc")
        self.week_teams = self._by(
            "period_start", breakdown("week", "team") + " and cost <> 0", "cost desc", top=True
        )
        self.features = self._by(
            "period_start", breakdown("week", "feature"), "cost desc", top=True
        )
        self.consumers = self._by("week_start", "rpt_llm__consumers", "anomaly_rank", top=True)
        self.alerts = self._by(
            "week_start",
            "(select *, date_trunc('week', alert_date)::date as week_start from rpt_llm__alerts)",
            "extra_cost desc",
            top=True,
        )

    def journal(self, month: date) -> dict[str, list[Row]]:
        """A posting month's lines by team. The journal is long, so it is read a month at a time."""
        source = f"fct_llm__journal where posting_month = '{month}'"
        return self._by("team", source, "service_month desc, abs(amount) desc")

    def restatements(self, month: date) -> list[Row]:
        return fetch(
            self._connection,
            f"""from fct_llm__journal
            where entry_kind = 'restatement' and '{month}' in (posting_month, service_month)
            order by all""",
        )

    def latest_splits(self) -> list[Row]:
        """The working of each shared feature's last split."""
        return fetch(
            self._connection,
            """from fct_llm__allocations
            qualify rule_from = max(rule_from) over (partition by feature)
            order by feature, cost desc, team""",
        )

    def _periods(self, period: str, mart: str) -> dict[date, Row]:
        rows = fetch(
            self._connection,
            f"""select figures.*, periods.*
            from rpt_llm__periods as periods
            left join {mart} as figures on periods.period_start = figures.{period}_start
            where periods.period = '{period}'
            order by periods.period_start""",
        )
        return {row.period_start: row for row in rows}

    def _by(self, key: str, source: str, order: str, top: bool = False) -> dict[Any, list[Row]]:
        query = f"""select *, row_number() over (partition by {key} order by {order}, line) as place
            from (from {source}) as line
            {f"qualify place <= {TOP + 1}" if top else ""}
            order by place"""
        groups = defaultdict(list)
        for row in fetch(self._connection, query):
            groups[getattr(row, key)].append(row)
        return groups
