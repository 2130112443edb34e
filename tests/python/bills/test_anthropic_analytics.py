"""Replies that page by rows. A file's statement of a day must be the whole day's."""

import json

import pytest

from llm_ledger.ingest.reader import Unreadable

EARLY, LATE = "2026-08-04T00:00:00Z", "2026-08-09T00:00:00Z"


def period(day):
    return {
        "starting_at": f"2026-08-0{day}T00:00:00Z",
        "ending_at": f"2026-08-0{day + 1}T00:00:00Z",
    }


def row(day, dollars, **group):
    cost = {"amount": f"{dollars * 100}.000000", "list_amount": "1", "currency": "USD"}
    return period(day) | {"group": {"model": None, "actor": None} | group, "cost": cost}


def page(*rows, has_more=False, refreshed=None):
    return json.dumps({"data": rows, "has_more": has_more, "data_refreshed_at": refreshed}) + "\n"


def stated(bill):
    """Each day of August with each figure that a file gives for it."""
    days = bill.sums("amount", "source_file", "period_start")
    return {(int(day[-2:]), amount) for (_, day), amount in days.items()}


FIRST = page(row(2, 900, model="a"), row(1, 80, model="a"), has_more=True)
LAST = page(row(2, 7, model="b"), row(1, 3, model="b"))


@pytest.mark.parametrize(
    ("pages", "days"),
    [
        ([FIRST, LAST], {(1, 83), (2, 907)}),
        ([LAST, FIRST, FIRST, LAST], {(1, 83), (2, 907)}),
        ([FIRST + LAST], {(1, 83), (2, 907)}),
        ([FIRST, page(row(2, 5))], {(1, 80), (2, 905)}),
        ([FIRST, LAST, page(row(2, 907), row(1, 83))], {(1, 83), (2, 907)}),
        ([page(row(1, 5)), page(row(1, 5, model="a"))], {(1, 5)}),
        ([page(row(1, 5), row(1, 5))], {(1, 10)}),
        ([page(row(1, 5, model="a")), page(row(1, 7, model="b"))], {(1, 5), (1, 7)}),
        ([page(row(1, 5)), page(row(1, 7))], {(1, 5), (1, 7)}),
        (
            [
                page(row(1, 9, model="a"), refreshed=EARLY),
                page(row(1, 7, model="a"), row(1, 1, model="b"), refreshed=LATE),
            ],
            {(1, 8)},
        ),
    ],
    ids=[
        *("two pages", "saved twice", "appended", "a last page of fees", "beside its totals"),
        *("two groupings", "unnamed actors", "two filters", "two versions", "revised"),
    ],
)
def test_pages_add_up_and_versions_do_not(read, pages, days):
    bill = read("anthropic_bills", {f"{n}.json": text for n, text in enumerate(pages)})
    assert stated(bill) == days
    assert bill.notices == bill.problems == []


@pytest.mark.parametrize(
    "others",
    [{}, {"b/2.json": LAST}, {"a/totals.json": page(row(2, 907), row(1, 83))}],
    ids=["alone", "other account", "other grouping"],
)
def test_a_page_with_more_needs_the_last(read, others):
    bill = read("anthropic_bills", {"a/1.json": FIRST} | others)
    assert [notice[:2] for notice in bill.notices] == [("a/1.json", "partial_bill")]
    assert bill.sums("amount", "source_file")["a/1.json"] == 980


def test_usage_counts_cache_reads_and_writes_as_input(read):
    usage = {
        "uncached_input_tokens": 1,
        "cache_read_input_tokens": 20,
        "cache_creation": {"ephemeral_5m_input_tokens": 300, "ephemeral_1h_input_tokens": 4000},
        "output_tokens": 5,
        "total_tokens": 4326,
    }
    reply = page(period(1) | {"group": {"model": "a"}, "usage": usage})
    [line] = read("anthropic_bills", {"usage.json": reply}).lines
    assert (line["model"], line["input_tokens"], line["output_tokens"]) == ("a", 4321, 5)
    assert line["amount"] is None


def test_a_range_without_buckets_is_read_only_if_it_is_a_month(read):
    month = row(1, 5) | {"ending_at": "2026-09-01T00:00:00Z"}
    week = row(1, 7) | {"ending_at": "2026-08-08T00:00:00Z"}
    bill = read("anthropic_bills", {"month.json": page(month), "week.json": page(week)})
    assert bill.sums("amount", "period", "period_start") == {("month", "2026-08-01"): 5}
    assert ["by the day" in problem for _, problem in bill.problems] == [True]


def test_groups_that_overlap_are_refused(read):
    with pytest.raises(Unreadable, match="rbac_group_id"):
        read("anthropic_bills", {"a.json": page(row(1, 5, rbac_group_id="g"))})


def test_a_bucket_cut_to_its_largest_groups_is_reported(read):
    reply = page(period(1) | {"results": [{"amount": "100"}] * 100}, refreshed=LATE)
    bill = read("anthropic_bills", {"a.json": reply})
    assert stated(bill) == {(1, 100)}
    assert [notice[:2] for notice in bill.notices] == [("a.json", "partial_bill")]
