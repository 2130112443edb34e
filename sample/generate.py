"""Write the made-up sample: `python sample/generate.py [FOLDER]`."""

import argparse
import csv
import gzip
import io
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, time
from itertools import groupby
from pathlib import Path
from random import Random

import company
from billing import bill_lines
from traffic import Call, Traffic, days

SEED = 2026
LOGGED_TWICE = 12


def generate(folder: Path) -> None:
    """Write every file of the sample's data folder."""
    random = Random(SEED)
    traffic = Traffic(random)
    repeats = random.sample(traffic.logged, LOGGED_TWICE)
    logged = sorted(traffic.logged + repeats, key=lambda call: call.ts)
    for month, calls in groupby(logged, lambda call: f"{call.ts:%Y-%m}"):
        _write(folder / f"calls/assistants-{month}.csv.gz", map(_log_row, calls))
    _write(folder / "calls/jobs.csv.gz", map(_log_row, traffic.summed))

    billed = bill_lines([*traffic.logged, *traffic.summed, *_playground(random)])
    for provider, lines in groupby(billed, lambda line: line["provider"]):
        _write(folder / f"bills/{provider}.csv", lines)

    _write(
        folder / "costs/gateway.csv",
        (
            {
                "date": day,
                "amount": "6.40",
                "currency": "USD",
                "feature": "gateway",
                "description": "Gateway hosting",
            }
            for day in days()
        ),
    )
    _write(
        folder / "outcomes/sessions.csv",
        (
            {"session_id": session_id, "success": str(success).lower()}
            for session_id, success in traffic.outcomes.items()
        ),
    )


def _playground(random: Random) -> list[Call]:
    """Prompts tried in the provider's console on Thursdays: billed, and in no log."""
    return [
        Call(
            ts=datetime.combine(day, time(8), UTC),
            model="claude-sonnet-5",
            team="",
            feature="",
            input_tokens=round(random.uniform(150_000, 300_000)),
            output_tokens=round(random.uniform(4_000, 9_000)),
        )
        for day in days()
        if day.weekday() == 3
    ]


def _log_row(call: Call) -> dict[str, object]:
    return vars(call) | {
        "ts": call.ts.isoformat(),
        "provider": company.PROVIDERS[call.model],
        "biz_line": company.BIZ_LINES.get(call.team, ""),
    }


def _write(path: Path, rows: Iterable[Mapping[str, object]]) -> None:
    table = list(rows)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(table[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(table)
    content = text.getvalue().encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent / "data")
    generate(parser.parse_args().folder)
