"""The same calls give the same rows in any format, order or split into files."""

import csv
import gzip
import json
import random
from collections import Counter
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from itertools import pairwise

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from llm_ledger.ingest.formats import json_tables
from llm_ledger.ingest.logs.readers.calls import OTHER_NAMES

TEAMS = [None, "search", "客服", 'a "b", c; d', "two\nlines", "007", "NULL", "back\\slash"]
TIMES = [
    lambda at: at.isoformat(),
    lambda at: at.astimezone(timezone(timedelta(hours=8))).isoformat(" "),
    lambda at: f"{at:%d.%m.%Y %H:%M:%S.%f} UTC",
    lambda at: round(at.timestamp() * 1000),
    lambda at: at.timestamp(),
]
COUNTS = [int, float, str, "{:,}".format]


def made_up_calls(draw):
    start = datetime(2026, 8, 1, tzinfo=UTC)
    return [
        {
            "ts": start + timedelta(milliseconds=draw.randrange(10**10)),
            "request_id": draw.choice([None, f"r{number}"]),
            "model": draw.choice(["small", "gpt-4.0"]),
            "team": draw.choice(TEAMS),
            "input_tokens": draw.randrange(10 ** draw.randrange(1, 11)),
            "cached_tokens": draw.choice([None, 0, 1000]),
            "output_tokens": draw.randrange(5000),
            "logged_cost": draw.choice([None, Decimal(draw.randrange(10**6) * 10 + 1).scaleb(-9)]),
        }
        for number in range(600)
    ]


def respelled(calls, draw):
    count = draw.choice(COUNTS)
    spellings = dict.fromkeys(("input_tokens", "cached_tokens", "output_tokens"), count)
    spellings |= {"ts": draw.choice(TIMES), "logged_cost": draw.choice([str, float])}
    return [
        {
            name: value if value is None else spellings.get(name, str)(value)
            for name, value in call.items()
        }
        for call in calls
    ]


def renamed(calls, draw):
    headers = {}
    for field in draw.sample(list(calls[0]), len(calls[0])):
        name = draw.choice(
            [field, *(other for other in OTHER_NAMES if OTHER_NAMES[other] == field)]
        )
        headers[field] = draw.choice([name, name.upper(), name.replace("_", " ").title()])
    return [{header: call[field] for field, header in headers.items()} for call in calls]


def write_csv(path, rows, draw):
    with path.open("w", encoding=draw.choice(["utf-8", "utf-8-sig"]), newline="") as file:
        writer = csv.writer(
            file, delimiter=draw.choice(",;\t"), lineterminator=draw.choice(["\n", "\r\n"])
        )
        writer.writerows([["A title"]] * draw.randrange(2) + [rows[0], *map(dict.values, rows)])


def write_json_lines(path, rows, draw):
    is_ascii = draw.random() < 0.5
    sparse = ({key: value for key, value in row.items() if value is not None} for row in rows)
    path.write_text("\n".join(json.dumps(row, ensure_ascii=is_ascii) for row in sparse), "utf-8")


def write_json(path, rows, draw):
    path.write_text(json.dumps(rows, indent=draw.choice([None, 1])))


def write_xlsx(path, rows, draw):
    workbook = openpyxl.Workbook()
    for cells in [rows[0], *map(dict.values, rows)]:
        workbook.active.append(list(cells))
    workbook.save(path)


def write_parquet(path, rows, draw):
    pq.write_table(pa.Table.from_pylist(rows), path, row_group_size=20)


WRITERS = [write_csv, write_json_lines, write_json, write_xlsx, write_parquet, "typed"] * 2


@pytest.mark.parametrize("seed", range(8))
def test_the_same_calls_give_the_same_rows(folder, monkeypatch, request, seed):
    if seed % 2:
        request.getfixturevalue("large")
        monkeypatch.setattr(json_tables, "LEAST_FOR_DUCKDB", 0)
    draw = random.Random(seed)
    calls = made_up_calls(draw)
    cuts = [0, *sorted(draw.sample(range(1, len(calls)), len(WRITERS) - 1)), len(calls)]
    for write, (start, end) in zip(WRITERS, pairwise(cuts), strict=True):
        path = folder.path(f"calls/{draw.randrange(3)}/{draw.random()}")
        if write == "typed":
            write_parquet(path, renamed(calls[start:end], draw), draw)
        else:
            write(path, renamed(respelled(calls[start:end], draw), draw), draw)
        if draw.random() < 0.3:
            path.write_bytes(gzip.compress(path.read_bytes()))

    assert folder.issues() == {}
    others = list(calls[0])[1:]
    found = folder.query(f"select problem, clock, logged_at, {', '.join(others)} from raw.r_calls")
    assert Counter(found) == Counter(
        (None, "utc", call["ts"].replace(tzinfo=None), *map(call.get, others)) for call in calls
    )
