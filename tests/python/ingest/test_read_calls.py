"""The loop that every call-log reader runs."""

from decimal import Decimal

import pytest

from llm_ledger.ingest.formats.records import RowProblem
from llm_ledger.ingest.logs.rows import Foreign, each, read_calls
from llm_ledger.ingest.reader import Notice, Unreadable

CUT = RowProblem("the record is not valid JSON, or is cut short")


def call(record):
    if "model" not in record:
        raise Foreign("it lacks `model`")
    return record


def read(*records):
    """A record is a list of calls."""
    items = list(read_calls(enumerate(records, 1), lambda calls: each(call, calls), "a log"))
    rows = [row for item in items if not isinstance(item, Notice) for row in item.to_pylist()]
    return rows, [item for item in items if isinstance(item, Notice)]


def test_a_stranger_on_a_page_loses_none_of_the_calls_around_it():
    rows, _ = read([{"model": "a"}, {}, {"model": "b"}])
    assert [row["model"] or row["problem"] for row in rows] == ["a", "it lacks `model`", "b"]


def test_a_record_that_makes_no_call_does_not_vouch_for_strangers():
    with pytest.raises(Unreadable, match=r"it is not a log \(row 2: it lacks `model`\)"):
        read([], [{}])


def test_a_cut_line_is_a_rejected_row_unless_it_is_all_there_is():
    assert [row["problem"] for row in read([], CUT)[0]] == [CUT.detail]
    with pytest.raises(Unreadable, match="cut short"):
        read(CUT)


def test_a_fee_is_a_row_with_no_call_and_none_of_the_calls_counts():
    fee = {"calls": 0, "logged_cost": Decimal("0.01")}
    paid = {"request_id": "r", "model": "m", "input_tokens": 5, "logged_cost": Decimal(1)}
    rows, _ = read([paid | {"extra_calls": [fee]}])
    names = ("request_id", "model", "calls", "input_tokens", "logged_cost")
    assert [tuple(map(row.get, names)) for row in rows] == [
        ("r", "m", None, 5, 1),
        ("r#1", "m", 0, None, Decimal("0.01")),
    ]


@pytest.mark.parametrize(
    ("spent", "row_count"),
    [
        ({}, 0),
        ({"logged_cost": Decimal(0)}, 0),
        ({"logged_cost": Decimal(2)}, 1),
        ({"charged_cost": Decimal(2)}, 1),
        ({"extra_calls": [{"calls": 0, "logged_cost": Decimal(2)}]}, 2),
    ],
)
def test_a_request_that_failed_early_is_kept_if_it_cost_something(spent, row_count):
    rows, notices = read([{"model": None, "status": "error"} | spent])
    assert (len(rows), len(notices)) == (row_count, not row_count)
