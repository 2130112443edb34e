"""Alerts, abnormal users and the forecast: the compiled models on made-up tables."""

from datetime import date, timedelta
from typing import NamedTuple

import pytest

MONDAY = date(2026, 6, 1)


def day(number):
    return MONDAY + timedelta(number)


def office(number):
    return 0.2 if number % 7 > 4 else 1


@pytest.fixture(scope="module")
def alerts(models, accuracy):
    """Ten weeks of each line, as a function from the day's number to how it differs."""
    last = 69
    lines = {
        "weekends": lambda n: {},
        "growth": lambda n: {"scale": 1.05**n / 10},
        "ramp": lambda n: {"scale": (n + 1) / 30},
        "holiday": lambda n: {"scale": 0.1 if 42 <= n < 56 else 1},
        "partial first day": lambda n: {"scale": 0.05 if n == 0 else 1},
        "unfinished": lambda n: {"scale": 0.01, "prompt": 60_000} if n == last else {"scale": 9},
        "tiny": lambda n: {"scale": 0.01 if n == 60 else 0.001},
        "new": lambda n: {"scale": 0 if n < 58 else 5 if n == last else 1},
        "weekend jobs": lambda n: {"prompt": 20_000 if n % 7 > 4 else 4000},
        "weekly job": lambda n: {"scale": int(n % 7 == 2)},
        "cache comes on": lambda n: {"hit_rate": 0.8 if n >= 30 else 0},
        "spike": lambda n: {"scale": 2 if n == 50 else 1},
        "busy sunday": lambda n: {"scale": 5 if n == 55 else 1},
        "day off": lambda n: {"scale": 5 if n == 54 else int(n % 7 < 5)},
        "last day": lambda n: {"scale": 0.3, "prompt": 12_000} if n == last else {},
        "answers": lambda n: {"answer": 400 if n == 14 else 200},
        "cache breaks": lambda n: {"hit_rate": 0.8 if 30 <= n != 49 else 0},
    }
    usage = []
    for line, differs in lines.items():
        for n in range(last + 1):
            fields = differs(n)
            if calls := round(25_000 * office(n) * fields.pop("scale", 1)):
                usage.append(accuracy.Usage(day(n), line, calls, **fields))
    return {
        (line, (when - MONDAY).days, kind): (value, baseline, float(extra))
        for when, kind, line, _, value, baseline, extra in models.alerts(usage)
    }


def test_only_faults_raise_alerts(alerts):
    assert set(alerts) == {
        ("spike", 50, "cost_spike"),
        ("busy sunday", 55, "cost_spike"),
        ("day off", 54, "cost_spike"),
        ("last day", 69, "input_per_call"),
        ("answers", 14, "output_per_call"),
        ("cache breaks", 49, "hit_rate_drop"),
        ("cache breaks", 49, "cost_spike"),
    }


@pytest.mark.parametrize(
    ("alert", "figures"),
    [
        (("spike", 50, "cost_spike"), (250, 125, 125)),
        (("busy sunday", 55, "cost_spike"), (125, 25, 100)),
        (("day off", 54, "cost_spike"), (125, 0, 125)),
        (("last day", 69, "input_per_call"), (12_000, 4000, 12)),
        (("answers", 14, "output_per_call"), (400, 200, 25)),
        (("cache breaks", 49, "hit_rate_drop"), (0, 0.8, 72)),
    ],
)
def test_an_alert_gives_its_value_baseline_and_extra_cost(alerts, alert, figures):
    assert alerts[alert] == pytest.approx(figures)


def test_faults_are_caught_in_noise(models, accuracy):
    caught, false_alarms = accuracy.detection(models, noise=0.1, lines=20)
    assert min(caught) >= 0.95
    assert false_alarms < 1


class UserWeek(NamedTuple):
    week_start: date
    user_id: str
    cost: float


def abnormal(models, weeks):
    rows = [
        UserWeek(day(7 * week), user, float(cost))
        for user, costs in weeks.items()
        for week, cost in enumerate(costs)
    ]
    models.load("int_llm__usage_by_user", rows, "* replace (cost::decimal(34, 18) as cost)")
    models.create(
        "int_llm__distinct_calls",
        """from (values
            (date '2026-06-22', 'loop', 'long', 50, 5), ('2026-06-22', 'loop', 'long', 50, 5),
            ('2026-06-22', 'loop', 'short', 90, 9), ('2026-06-22', 'loop', null, 999, 0),
            ('2026-06-15', 'loop', 'earlier', 999, 0), ('2026-06-22', 'heavy', 'long', 999, 0)
        ) t(week_start, user_id, session_id, input_tokens, output_tokens)
        select *, week_start as logged_at, -1 as row_key""",
    )
    models.create("int_llm__excluded_calls", "select 0 as row_key")
    models.run("int_llm__abnormal_users")
    models.run("int_llm__largest_sessions")
    return [((row[0] - MONDAY).days // 7, *row[1:]) for row in models.run("rpt_llm__consumers")]


def test_a_user_is_abnormal_against_both_past_and_peers(models):
    peers = {f"peer {n}": [4, 4, 4, 4] for n in range(20)}
    assert abnormal(
        models,
        peers
        | {
            "loop": [4, 6, 5, 80],
            "heavy": [200, 200, 200, 260],
            "light": [0.1, 0.1, 0.1, 5],
            "uneven": [5, 60, 5, 60],
            "newcomer": [0, 0, 0, 500],
            "modest newcomer": [0, 0, 0, 20],
        },
    ) == [
        (1, 1, "uneven", 60, 5, 4, None, None),
        (3, 1, "newcomer", 500, None, 4, None, None),
        (3, 2, "loop", 80, 5, 4, "long", 110),
    ]


def test_a_week_that_is_bigger_for_everyone_flags_nobody(models):
    peers = {f"peer {n}": [1, 7, 7] for n in range(20)}
    assert abnormal(models, peers | {"heavy": [50, 350, 350]}) == []


def test_a_lone_user_is_judged_by_their_past(models):
    assert abnormal(models, {"loop": [4, 4, 4, 80]}) == [(3, 1, "loop", 80, 4, 80, "long", 110)]


def test_the_forecast_of_each_kind_of_team(models, accuracy):
    """The data ends on Friday 11 September. The month has 22 weekdays."""
    today = 102
    calls = {
        "office": lambda n: 100 * (n % 7 < 5),
        "partial day": lambda n: 1 if n == today else 10,
        "new": lambda n: 10 * (n >= today - 2),
        "new today": lambda n: 10 * (n == today),
        "stopped": lambda n: 10 * (n < today - 8),
        "incident": lambda n: 500 if n == today - 2 else 10,
        "jump": lambda n: 30 if n >= today - 10 else 10,
        "growing": lambda n: n,
        "gone": lambda n: 10 * (n < 40),
    }
    others = {
        "daily": lambda n: 5,
        "paid": lambda n: 1000 * (day(n).day == 10),
        "due": lambda n: 1000 * (day(n).day == 25),
        "twice": lambda n: 1000 * (day(n).day in (1, 15)),
        "three invoices": lambda n: 1000 * (day(n).day in (7, 8, 9)),
        "one-off": lambda n: 1000 * (n == 80),
        "ended": lambda n: 5 * (n < 75),
        "credit": lambda n: -50 * (day(n).day == 2),
    }
    forecasts = models.forecast(
        [
            accuracy.Cost(day(n), team, float(cost(n)), source)
            for source, teams in (("calls", calls), ("costs", others))
            for team, cost in teams.items()
            for n in range(today + 1)
            if cost(n)
        ]
    )
    assert all(
        to_date <= low <= forecast <= high for to_date, forecast, low, high in forecasts.values()
    )
    expected = {
        "office": 2200,
        "partial day": 300,
        "new": 220,
        "new today": 200,
        "stopped": 20,
        "incident": 790,
        "jump": 900,
        "growing": sum(range(92, 122)),
        "daily": 150,
        "paid": 1000,
        "due": 1000,
        "twice": 2000,
        "three invoices": 3000,
        "credit": -50,
    }
    expected["(all)"] = sum(expected.values())
    found = {team: figures[1] for team, figures in forecasts.items()}
    assert found == pytest.approx(expected, rel=0.01)


def test_a_finished_month_is_its_own_forecast(models, accuracy):
    costs = [accuracy.Cost(day(n), "a", 1.0 if n == 29 else 10.0) for n in range(30)]
    assert models.forecast(costs) == {"(all)": [291] * 4, "a": [291] * 4}


def test_the_forecast_beats_a_run_rate(models, accuracy):
    for shape in ("quiet weekends", "all that, monthly lumps, partial last day"):
        error, plain_error, _ = accuracy.backtest(models, accuracy.SHAPES[shape], 10, range(4, 5))
        assert error < plain_error


def test_the_sample_shows_its_stories(sample):
    assert sample.query("select week_start, user_id from rpt_llm__consumers") == [
        (date(2026, 11, 9), "engineering-07")
    ]
    assert sample.query("select distinct alert_date, biz_line from rpt_llm__alerts order by 1") == [
        (date(2026, 10, 13), "(unknown)"),
        (date(2026, 10, 14), "(unknown)"),
        (date(2026, 11, 11), "corporate"),
    ]
    assert sample.query(
        "select name, status from rpt_llm__budgets where status <> 'ok' order by month_start"
    ) == [("engineering", "over"), ("marketing", "at_risk")]
