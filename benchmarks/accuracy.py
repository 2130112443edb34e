"""How well the forecast and the alerts do on made-up series, through the project's own SQL.

Run `python benchmarks/accuracy.py`. The series are seeded, so the figures are always the same.
"""

import calendar
import math
import os
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import duckdb
import pyarrow as pa

ROOT = Path(__file__).resolve().parents[1]
FIRST_DAY = date(2026, 1, 1)
DAYS = [FIRST_DAY + timedelta(days) for days in range(365)]
WARM_UP_DAYS = 28
ALERT_STEPS = ["int_llm__line_days", "int_llm__new_spend"]
FORECAST_STEPS = ["int_llm__cost_rhythms", "int_llm__forecasts"]


class Cost(NamedTuple):
    cost_date: date
    team: str
    cost: float
    cost_source: str = "calls"


class Usage(NamedTuple):
    call_date: date
    biz_line: str
    calls: int
    prompt: float = 4000
    answer: float = 200
    hit_rate: float = 0


class Models:
    """The compiled models, run on tables that stand in for their inputs."""

    def __init__(self, target: Path) -> None:
        compiled = target.glob("compiled/llm_ledger/models/*/insights/*.sql")
        self.sql = {path.stem: path.read_text("utf-8") for path in compiled}
        self.database = duckdb.connect()
        self.database.execute("attach ':memory:' as ledger; use ledger")

    def create(self, name: str, sql: str) -> None:
        self.database.execute(f"create or replace table {name} as {sql}")

    def load(self, name: str, rows: list[Any], select: str) -> None:
        columns = dict(zip(rows[0]._fields, zip(*rows, strict=True), strict=True))
        self.database.register("given", pa.table(columns))
        self.create(name, f"select {select} from given")

    def run(self, model: str) -> list[Any]:
        self.create(model, self.sql[model])
        return self.database.sql(f"from {model} order by all").fetchall()

    def forecast(self, costs: list[Cost]) -> dict[str, list[float]]:
        """Each team's cost to date, forecast, low and high."""
        self.load(
            "int_llm__costs",
            costs,
            """* replace (cost::decimal(34, 18) as cost),
            team as biz_line, team as feature, 'acme' as provider, 'small' as model""",
        )
        self.create(
            "int_llm__gate",
            "select min(cost_date) as first_day, max(cost_date) as today from int_llm__costs",
        )
        for step in FORECAST_STEPS:
            self.create(step, self.sql[step])
        return {row[1]: [float(x) for x in row[2:]] for row in self.run("rpt_llm__forecast")}

    def alerts(self, usage: list[Usage]) -> list[Any]:
        """The alerts on usage at 1 per million tokens in, 0.1 cached and 5 out."""
        self.load(
            "int_llm__usage_daily",
            usage,
            """*, false as is_shared, 'small' as model, 1 as rate_key,
            (calls * prompt)::bigint as input_tokens,
            (calls * prompt * hit_rate)::bigint as cached_tokens,
            (calls * answer)::bigint as output_tokens,
            (input_tokens - cached_tokens) * 0.000001 as input_cost,
            cached_tokens * 0.0000001 as cache_read_cost, output_tokens * 0.000005 as output_cost,
            0 as cache_write_cost, 0 as response_hit_cost, 0 as response_write_cost,
            null::double as charged_cost, input_cost + cache_read_cost + output_cost as cost""",
        )
        self.create(
            "int_llm__rates", "select 1 rate_key, 0.000001 input_rate, 0.0000001 cache_read_rate"
        )
        for step in ALERT_STEPS:
            self.create(step, self.sql[step])
        return self.run("rpt_llm__alerts")


@dataclass(frozen=True)
class Shape:
    """What a made-up series has, besides its noise from day to day."""

    noise: float = 0.1
    weekends: bool = False
    growth: bool = False
    jumps: bool = False
    lumps: bool = False
    partial_day: bool = False


SHAPES = {
    "flat": Shape(),
    "quiet weekends": Shape(weekends=True),
    "weekends and growth": Shape(weekends=True, growth=True),
    "weekends, growth, jumps and spikes": Shape(weekends=True, growth=True, jumps=True),
    "all that, monthly lumps, partial last day": Shape(0.1, True, True, True, True, True),
}


def daily_levels(chance: random.Random, shape: Shape) -> list[float]:
    weekend = chance.uniform(0.1, 0.7) if shape.weekends else 1
    growth = chance.uniform(-0.002, 0.008) if shape.growth else 0
    level, levels = chance.uniform(0.5, 2), []
    for day in DAYS:
        level *= 1 + growth
        spike = 1
        if shape.jumps:
            level *= chance.choice([0.7, 1.4]) if chance.random() < 1 / 60 else 1
            spike = 4 if chance.random() < 1 / 90 else 1
        weekday = weekend if day.weekday() > 4 else 1
        levels.append(level * weekday * spike * chance.lognormvariate(0, shape.noise))
    return levels


def backtest(models: Models, shape: Shape, teams: int, months: range) -> tuple[float, float, float]:
    """The mean error of the forecast and of a run rate, and how often the range holds."""
    chance = random.Random(1)
    costs = []
    for team in map(str, range(teams)):
        levels = daily_levels(chance, shape)
        costs += [Cost(day, team, 100 * level) for day, level in zip(DAYS, levels, strict=True)]
        if shape.lumps:
            due = chance.randint(1, 28)
            costs += [Cost(day, team, 500, "costs") for day in DAYS if day.day == due]
    actual: dict[tuple[str, int], float] = defaultdict(float)
    for cost in costs:
        actual[cost.team, cost.cost_date.month] += cost.cost

    errors, plain_errors, held = [], [], []
    for today in (date(2026, month, day) for month in months for day in (5, 10, 15, 20, 25)):
        done = chance.uniform(0.2, 1) if shape.partial_day else 1
        known = [
            cost._replace(cost=cost.cost * done)
            if (cost.cost_date, cost.cost_source) == (today, "calls")
            else cost
            for cost in costs
            if cost.cost_date <= today
        ]
        forecasts = models.forecast(known)
        del forecasts["(all)"]
        for team, (to_date, forecast, low, high) in forecasts.items():
            truth = actual[team, today.month]
            run_rate = to_date / today.day * calendar.monthrange(today.year, today.month)[1]
            errors.append(abs(forecast / truth - 1))
            plain_errors.append(abs(run_rate / truth - 1))
            held.append(low <= truth <= high)
    return fmean(errors), fmean(plain_errors), fmean(held)


FAULTS = ["cost_spike", "input_per_call", "hit_rate_drop"]


def with_fault(usage: Usage, fault: str) -> Usage:
    if fault == "cost_spike":
        return usage._replace(calls=usage.calls * 2)
    if fault == "input_per_call":
        return usage._replace(prompt=usage.prompt * 2)
    return usage._replace(hit_rate=usage.hit_rate / 2)


def detection(models: Models, noise: float, lines: int) -> tuple[list[float], float]:
    """The share of each fault that is caught on its day, and false alarms a line a year."""
    chance = random.Random(2)
    clean, faulty, planted = [], [], set()
    for line in map(str, range(lines)):
        hit_rate = chance.uniform(0.5, 0.8)
        levels = daily_levels(chance, Shape(noise, weekends=True, growth=True))
        # One fault a month, on any day of the week.
        faults = {
            first + chance.randrange(28): FAULTS[first // 28 % 3]
            for first in range(WARM_UP_DAYS, len(DAYS) - 28, 28)
        }
        for index, (day, level) in enumerate(zip(DAYS, levels, strict=True)):
            usage = Usage(
                day,
                line,
                round(50_000 * level),
                4000 * chance.lognormvariate(0, noise / 2),
                200 * chance.lognormvariate(0, noise / 2),
                min(chance.gauss(hit_rate, noise / 5), 1),
            )
            clean.append(usage)
            faulty.append(with_fault(usage, faults[index]) if index in faults else usage)
        planted |= {(DAYS[index], fault, line) for index, fault in faults.items()}

    # Twenty lines make a ledger: among hundreds, each would be too small to matter.
    def raised(usage: list[Usage]) -> set[Any]:
        size = 20 * len(DAYS)
        ledgers = (usage[n * size : (n + 1) * size] for n in range(math.ceil(lines / 20)))
        return {alert[:3] for ledger in ledgers for alert in models.alerts(ledger)}

    found = raised(faulty)
    caught = [fmean(fault in found for fault in planted if fault[1] == kind) for kind in FAULTS]
    return caught, len(raised(clean)) / lines


def compile_models(folder: Path) -> Models:
    dbt = Path(sys.executable).with_name("dbt")
    selected = [*FORECAST_STEPS, *ALERT_STEPS, "rpt_llm__forecast", "rpt_llm__alerts"]
    subprocess.run(
        [dbt, "compile", "--target-path", folder, "--select", *selected],
        cwd=ROOT,
        env=os.environ | {"LLM_LEDGER_DB": str(folder / "ledger.duckdb")},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return Models(folder)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        models = compile_models(Path(folder))

    print("| Series | Forecast | Run rate | In range |\n|---|---|---|---|")
    for name, shape in SHAPES.items():
        error, plain_error, held = backtest(models, shape, teams=40, months=range(3, 11))
        print(f"| {name} | {error:.1%} | {plain_error:.1%} | {held:.0%} |")

    print("\n| Noise | Calls doubled | Prompts doubled | Hit rate halved | False alarms |")
    print("|---|---|---|---|---|")
    for noise in (0.05, 0.1, 0.15, 0.2):
        caught, false_alarms = detection(models, noise, lines=100)
        shares = " | ".join(f"{share:.1%}" for share in caught)
        print(f"| {noise:.0%} | {shares} | {false_alarms:.2f} |")


if __name__ == "__main__":
    main()
