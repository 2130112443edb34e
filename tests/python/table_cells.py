"""Awkward tables and what is to be read from them, in SQL that both engines run."""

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
    "1785751200": (_AT_TEN, "utc"),
    "1785751200.5": (_AT_TEN.replace(microsecond=500_000), "utc"),
    "1785751200000": (_AT_TEN, "utc"),
    "1785751200000000999": (_AT_TEN, "utc"),
}
_BAD_TIMES = ["03/08/26 10:00", "2026-02-30", "infinity", "2026-08-03 10:00 CST"]
_COUNTS = {"1200": 1200, "1,200": 1200, "1200.0": 1200, " 7 ": 7, "-3": -3, "": None, "N/A": None}
_BAD_COUNTS = ["1.5", "1.000", "1,20", "1e3", "9" * 20]
_AMOUNTS = {"1,200.50": "1200.5", "-0.000000000001": "-1e-12", "1.5E-7": "1.5e-7", ".5": "0.5"}
_BAD_AMOUNTS = ["1,200", "1,5", "ten", "1" + "0" * 12]


def _values(columns, *rows):
    listed = ", ".join(f"({row})" for row in rows)
    return f"select * from (values {listed}) as cells ({columns})"


def _call(group, number, ts="2026-08-03", count="1"):
    return f"'{group}', {number}, '{ts}', null, 'm', '{count}', cast(2 as double), null, null"


TABLES = {
    "calls": _values(
        "scene, calls, TS, req_time, Model, InputTokens, out_tokens, cache_hit, need_write",
        *(_call("time", n, ts=text) for n, text in enumerate(_TIMES)),
        *(_call("bad time", n, ts=text) for n, text in enumerate(_BAD_TIMES)),
        *(_call("count", n, count=text) for n, text in enumerate(_COUNTS)),
        *(_call("bad count", n, count=text) for n, text in enumerate(_BAD_COUNTS)),
        _call("prompt", 0, count="Tell me a secret. " * 5),
        "'double', 0, null, date '2026-08-03', 'm', '1', cast(12000000000 as double), 'yes', true",
        "'double', 1, null, date '2026-08-03', 'm', '1', cast('NaN' as double), 'no', true",
        "'double', 2, null, date '2026-08-03', 'm', '1', cast(1.5 as double), null, false",
    ),
    "bills": _values(
        "input_tokens, date, month, provider, amount, currency",
        *(f"{n}, '20260803', null, 'good', '{text}', 'USD'" for n, text in enumerate(_AMOUNTS)),
        *(f"{n}, '20260803', null, 'bad', '{text}', 'USD'" for n, text in enumerate(_BAD_AMOUNTS)),
        "0, '2026-08-03T23:00:00-08:00', '2026-08', 'period', '1', 'USD'",
        "0, '2026-08-03', '2026-07', 'stray', '1', 'USD'",
        "1, null, '2026/8', 'period', '1', 'USD'",
        "2, '', '202608', 'period', '1', 'USD'",
    ),
    "costs": _values(
        "date, amount, currency, feature",
        "timestamp '2026-08-03 23:00:00', cast(0.1 as double), 'USD', cast(42 as double)",
        "timestamp '2026-08-04 00:00:00', cast(123456789.1 as double), 'USD', cast(100 as double)",
    ),
    "outcomes": _values("session_id, success", "1, 1", "2, 0", "3, 2"),
}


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
        [("input_tokens is a long text, not a whole number such as 1200",)],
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
    ("bills", _bills("problem", "stray"), [("date 2026-08-03 is not in its month, 2026-07",)]),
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
