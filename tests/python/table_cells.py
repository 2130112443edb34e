"""Awkward tables and what is to be read from them, in SQL that every engine runs."""

from datetime import date, datetime
from decimal import Decimal

_AT_TEN = datetime(2026, 8, 3, 10)
_TIMES = {
    "2026-08-03T18:00:00+08:00": (_AT_TEN, "utc"),
    "2026-08-03 05:00-0500": (_AT_TEN, "utc"),
    "2026-08-03 10:00:00.000 UTC": (_AT_TEN, "utc"),
    "2026-08-03T10:00Z": (_AT_TEN, "utc"),
    " 2026/8/3 10:00 ": (_AT_TEN, "local"),
    "2026-08-03": (datetime(2026, 8, 3), "date"),
    "2026-08-03 15:30:00 +05:30": (_AT_TEN, "utc"),
    "2026-08-03T9:59:59.9999999-00": (datetime(2026, 8, 3, 9, 59, 59, 999_999), "utc"),
    "2024-02-29 23:59": (datetime(2024, 2, 29, 23, 59), "local"),
    "1785751200": (_AT_TEN, "utc"),
    "1785751200.5": (_AT_TEN.replace(microsecond=500_000), "utc"),
    "1785751200000": (_AT_TEN, "utc"),
    "1785751200000000999": (_AT_TEN, "utc"),
}
_BAD_TIMES = [
    *("03/08/26 10:00", "infinity", "now", "2026-08-03 10:00 CST", "0000-01-01", "2026-13-01"),
    *("2026-02-30", "2026-02-29", "2100-02-29", "2026-04-31 10:00", "2026-08-03 25:00"),
    *("2026-08-03 10:60", "2026-08-03T10:00+99", "2026-08-03T10:00+08:99", "1" * 25),
]
_COUNTS = {"1200": 1200, "1,200": 1200, "1200.0": 1200, " 7 ": 7, "-3": -3, "": None, "N/A": None}
_BAD_COUNTS = ["1.5", "1.000", "1,20", "1e3", "9" * 20, "9,999" + ",999" * 6]
_AMOUNTS = {"1,200.50": "1200.5", "-0.000000000001": "-1e-12", "1.5E-7": "1.5e-7", ".5": "0.5"}
_AMOUNTS |= {"1,200": "1200", "+1e3": "1000"}
_BAD_AMOUNTS = [
    "1,5",
    "0,125",
    "ten",
    "1" + "0" * 12,
    "9" * 12 + "." + "9" * 13,
    "1e999",
    "1e999999",
]
_ZONES = {"asia/shanghai": "Asia/Shanghai", "UTC+8": "Etc/GMT-8", "": None}


def _values(columns, *rows):
    listed = ", ".join(f"({row})" for row in rows)
    return f"select * from (values {listed}) as cells ({columns})"


def _call(group, number, ts="2026-08-03", count="1"):
    return f"'{group}', {number}, '{ts}', null, 'm', '{count}', cast(2 as double), null, null"


def _bill(group, number, day="20260803", month="", amount="1", zone=""):
    return f"'{group}', {number}, '{day}', '{month}', '{amount}', '{zone}', 'USD'"


TABLES = {
    "calls": _values(
        "scene, calls, TS, req_time, Model, Input_Tokens, out_tokens, cache_hit, need_write",
        *(_call("time", n, ts=text) for n, text in enumerate(_TIMES)),
        *(_call("bad time", n, ts=text) for n, text in enumerate(_BAD_TIMES)),
        *(_call("count", n, count=text) for n, text in enumerate(_COUNTS)),
        *(_call("bad count", n, count=text) for n, text in enumerate(_BAD_COUNTS)),
        _call("prompt", 0, count="Tell me a secret. " * 5),
        _call("prompt", 1, count="9" * 40),
        "'double', 0, null, date '2026-08-03', 'm', '1', cast(12000000000 as double), 'yes', true",
        "'double', 1, null, date '2026-08-03', 'm', '1', cast('NaN' as double), 'no', true",
        "'double', 2, null, date '2026-08-03', 'm', '1', cast(1.5 as double), null, false",
    ),
    "bills": _values(
        "provider, input_tokens, date, month, amount, timezone, currency",
        *(_bill("good", n, amount=text) for n, text in enumerate(_AMOUNTS)),
        *(_bill("bad", n, amount=text) for n, text in enumerate(_BAD_AMOUNTS)),
        *(_bill("zone", n, zone=text) for n, text in enumerate(_ZONES)),
        _bill("period", 0, "2026-08-03T23:00:00-08:00", "2026-08"),
        _bill("period", 1, "", "2026/8"),
        _bill("period", 2, "", "202608"),
        _bill("stray", 0, "2026-08-03", "2026-07"),
        _bill("stray", 1, "20260230"),
        _bill("stray", 2, "", "2026-13"),
        _bill("stray", 3, zone="Mars/Olympus"),
    ),
    "costs": _values(
        "date, amount, currency, feature",
        "timestamp '2026-08-03 23:00:00', cast(0.1 as double), 'USD', cast(42 as double)",
        "timestamp '2026-08-04 00:00:00', cast(123456789.1 as double), 'USD', cast(100 as double)",
    ),
    "outcomes": _values("session_id, success", "1, 1", "2, 0", "3, 2"),
}

# Postgres has another name for a double.
POSTGRES_TABLES = {shape: rows.replace("as double", "as float8") for shape, rows in TABLES.items()}


def _calls(columns, group):
    return f"select {columns} from {{table}} where feature = '{group}' order by calls"


def _bills(columns, group):
    return f"select {columns} from {{table}} where provider = '{group}' order by input_tokens"


CELLS = [
    ("calls", _calls("logged_at, clock", "time"), list(_TIMES.values())),
    (
        "calls",
        _calls("problem", "bad time"),
        [(f'ts is "{text}", not a time such as 2026-08-03T10:00:00Z',) for text in _BAD_TIMES],
    ),
    ("calls", _calls("input_tokens, problem", "count"), [(n, None) for n in _COUNTS.values()]),
    (
        "calls",
        _calls("problem", "bad count"),
        [(f'input_tokens is "{text}", not a whole number such as 1200',) for text in _BAD_COUNTS],
    ),
    (
        "calls",
        _calls("problem", "prompt"),
        [("input_tokens is a long text, not a whole number such as 1200",)] * 2,
    ),
    (
        "calls",
        _calls("clock, output_tokens, response_cache, problem is null", "double"),
        [
            ("date", 12 * 10**9, "hit", True),
            ("date", None, "write", True),
            ("date", None, None, False),
        ],
    ),
    ("bills", _bills("amount", "good"), [(Decimal(text),) for text in _AMOUNTS.values()]),
    (
        "bills",
        _bills("problem", "bad"),
        [(f'amount is "{text}", not an amount such as 1200.50',) for text in _BAD_AMOUNTS],
    ),
    (
        "bills",
        _bills("period, period_start", "period"),
        [("day", date(2026, 8, 3)), ("month", date(2026, 8, 1)), ("month", date(2026, 8, 1))],
    ),
    ("bills", _bills("timezone, problem", "zone"), [(zone, None) for zone in _ZONES.values()]),
    (
        "bills",
        _bills("problem", "stray"),
        [
            ("date 2026-08-03 is not in its month, 2026-07",),
            ('date is "20260230", not a date such as 2026-08-03',),
            ('month is "2026-13", not a month such as 2026-08',),
            ('timezone is "Mars/Olympus", not a time zone such as UTC or Asia/Shanghai',),
        ],
    ),
    (
        "costs",
        "select cost_date, amount, feature from {table} order by 1",
        [
            (date(2026, 8, 3), Decimal("0.1"), "42"),
            (date(2026, 8, 4), Decimal("123456789.1"), "100"),
        ],
    ),
    (
        "outcomes",
        "select session_id, success, problem from {table} order by 1",
        [("1", True, None), ("2", False, None), ("3", None, 'success is "2", not true or false')],
    ),
]
