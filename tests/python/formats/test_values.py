import random
from datetime import date, datetime
from decimal import Decimal

import pyarrow as pa
import pytest

from llm_ledger.ingest.formats import columns, values
from llm_ledger.ingest.formats.values import BadValue, TwoWays

TEN = datetime(2026, 8, 3, 10)
TIMES = [
    ("2026-08-03T10:00:00Z", TEN, "utc"),
    ("2026-08-03 18:00:00+0800", TEN, "utc"),
    ("2026-08-03T04:30:00-05:30", TEN, "utc"),
    ("2026-08-03 10:00:00 UTC", TEN, "utc"),
    ("2026-08-03T10:00:00.123456789Z", TEN.replace(microsecond=123456), "utc"),
    ("Mon, 03 Aug 2026 10:00:00 GMT", TEN, "utc"),
    ("1785751200", TEN, "utc"),
    ("1785751200000", TEN, "utc"),
    ("1785751200000000000", TEN, "utc"),
    ("1785751200.25", TEN.replace(microsecond=250000), "utc"),
    ("2026-08-03 10:00:00", TEN, "local"),
    ("2026/8/3 10:00", TEN, "local"),
    ("03.08.2026 10:00:00", TEN, "local"),
    ("Aug 3, 2026, 10:00 AM", TEN, "local"),
    ("8/25/26 12:05 AM", datetime(2026, 8, 25, 0, 5), "local"),
    ("2026年8月3日 下午3:00", TEN.replace(hour=15), "local"),
    ("2026年8月3日10时00分", TEN, "local"),
    ("46237.4166666667", TEN, "local"),
    ("2026-08-03", TEN.replace(hour=0), "date"),
    ("20260803", TEN.replace(hour=0), "date"),
]
BAD_TIMES = ["yesterday", "infinity", "2026-02-30", "2026-08-03 25:00", "12", "1.78575E+09"]
COUNTS = {"1200": 1200, "1,200": 1200, "1200.0": 1200, "1 200": 1200, "1.2e3": 1200, "-5": -5}
BAD_COUNTS = ["1.5", "lots", "0x10", "1e30", "1000000000000000", "inf", "1,2,3"]
AMOUNTS = {
    "0.1": "0.1",
    "1,5": "1.5",
    "$1,200.50": "1200.5",
    "1.200,50 €": "1200.5",
    "1’200.50": "1200.5",
    "USD 12": "12",
    "(3.20)": "-3.2",
    "-¥3": "-3",
    "0E-6176": "0",
    "1e-05": "0.00001",
    "0.123456789012500000000000000001": "0.123456789013",
    "0.0000000000025": "0.000000000002",
}
BAD_AMOUNTS = ["about 3", "#DIV/0!", "inf", "1e13", "1e99999", "1.2.3"]


@pytest.mark.parametrize(("text", "moment", "clock"), TIMES)
def test_times(text, moment, clock):
    assert values.parse_time(text) == (moment, clock)


def test_counts_amounts_and_flags():
    assert {text: values.parse_count(text) for text in COUNTS} == COUNTS
    assert [values.parse_amount(text) for text in AMOUNTS] == list(map(Decimal, AMOUNTS.values()))
    flags = [values.parse_flag(value) for value in ("Yes", "否", 1, False, "")]
    assert flags == [True, False, True, False, None]


@pytest.mark.parametrize(
    ("parse", "text"),
    [(values.parse_time, text) for text in BAD_TIMES]
    + [(values.parse_count, text) for text in BAD_COUNTS]
    + [(values.parse_amount, text) for text in BAD_AMOUNTS],
)
def test_a_bad_value_is_quoted(parse, text):
    with pytest.raises(BadValue) as error:
        parse(text)
    assert text in str(error.value)


def test_a_long_or_nested_value_is_not_quoted():
    for value in ("my secret plan " * 5, {"role": "secret"}):
        with pytest.raises(BadValue) as error:
            values.parse_count(value)
        assert "secret" not in str(error.value)


def test_days_and_months():
    assert values.parse_date("2026-08-01T00:00:00+08:00") == date(2026, 8, 1)
    for text in ("2026-08", "2026/8", "202608", "Aug-26", "August 2026", "2026年8月", "2026-08-17"):
        assert values.parse_month(text) == date(2026, 8, 1)
    with pytest.raises(BadValue, match="January or October"):
        values.parse_month(2026.10)


def test_what_reads_two_ways_needs_its_column():
    with pytest.raises(TwoWays):
        values.parse_date("03/08/2026")
    with pytest.raises(TwoWays):
        values.parse_amount("1.200", None)
    assert values.parse_date("03/03/2026") == date(2026, 3, 3)
    assert values.settle_day_first(["03/08/2026", "25/08/2026"]) is True
    assert values.settle_day_first(["03/08/2026", "08/25/2026"]) is False
    assert values.settle_day_first(["25/08/2026", "08/25/2026"]) is None
    assert values.settle_decimal_mark(["1.200", "0,5"]) == ","
    assert values.settle_count_mark(["2.000", "300"]) == ","
    assert values.settle_count_mark(["2.000", "1200.000"]) == "."
    assert values.settle_count_mark(["2.000"]) is None


def test_numbers_in_text_columns_are_not_retyped():
    texts = [values.parse_text(value) for value in ("007", "7.0", 7, 7.0, Decimal("7.00"), 7.5)]
    assert texts == ["007", "7.0", "7", "7", "7", "7.5"]


@pytest.mark.parametrize(
    ("kind", "pool"),
    [
        (columns.TIME, [text for text, _, _ in TIMES] + BAD_TIMES + ["03/08/2026 10:00"]),
        (columns.TIME, [1785751200, 1785751200123, 1785751200123456, 46237, 12, -1]),
        (columns.TIME, [1785751200.25, 1785751200123.0, 1785751200.123456, 46237.5]),
        (columns.COUNT, [*COUNTS, *BAD_COUNTS, "1.000", " 7", "+7", "007", "null"]),
        (columns.COUNT, [1200.0, 1.5, float("nan"), float("inf"), 1e18]),
        (columns.MONEY, [*AMOUNTS, *BAD_AMOUNTS, "1.200", "-0.0000000000035"]),
        (columns.MONEY, [0.1, 1.234, 1e-7, 1.5e-12, 1e15, float("nan"), 0.1 + 0.2]),
    ],
)
def test_a_cast_of_a_column_gives_what_parsing_each_value_gives(kind, pool):
    draw = random.Random(1)
    samples = [[value, None] for value in pool] + [draw.choices(pool, k=2) for _ in range(150)]
    for sample in samples:

        def settle(sample=sample):
            return kind.settle([sample], None)

        results = [
            columns.parse_column(kind, column, settle) for column in (pa.array(sample), sample)
        ]
        cast, each = ([part and part.to_pylist() for part in result] for result in results)
        assert cast == each, sample
