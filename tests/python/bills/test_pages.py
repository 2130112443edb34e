"""Pages, and files that split a day. The SQL that follows takes files as versions of whole days."""

import json
import random
from datetime import datetime, timedelta
from itertools import pairwise

import pytest

START = datetime(2026, 8, 1)


def page(values, first=0, hours=1, has_more=False, field="uncached_input_tokens"):
    """A reply whose buckets are some hours long, starting `first` hours into August."""

    def instant(number):
        return f"{START + timedelta(hours=first + number * hours):%Y-%m-%dT%H:%M:%SZ}"

    buckets = [
        {
            "starting_at": instant(number),
            "ending_at": instant(number + 1),
            "results": [{field: value, "output_tokens": 0, "model": "m"}] if value else [],
        }
        for number, value in enumerate(values)
    ]
    return json.dumps({"data": buckets, "has_more": has_more}) + "\n"


def cost_page(dollars, first_day=0, has_more=False):
    return page([100 * amount for amount in dollars], 24 * first_day, 24, has_more, "amount")


def tokens(bill):
    return bill.sums("input_tokens", "source_file", "period_start")


@pytest.mark.parametrize("seed", range(6))
def test_however_hours_are_split_or_overlap_each_file_states_whole_days(read, seed):
    draw = random.Random(seed)
    hours = [draw.choice([0, draw.randrange(2, 1000)]) for _ in range(72)]
    cuts = [0, *sorted(draw.sample(range(1, 72), 6)), 72]
    files = {}
    for number, (start, end) in enumerate(pairwise(cuts)):
        overlap = draw.choice([0, 5]) if end < 60 else 0
        files[f"{draw.random()}-{number}.json"] = page(hours[start : end + overlap], start)
    bill = read("anthropic_bills", files)
    days = {f"2026-08-0{day + 1}": sum(hours[24 * day : 24 * day + 24]) for day in range(3)}
    assert {(day, total) for (_, day), total in tokens(bill).items()} == set(days.items())
    assert bill.notices == bill.problems == []


def test_an_hour_that_was_not_over_comes_from_the_file_that_goes_on(read):
    bill = read("anthropic_bills", {"a.json": page([1, 2]), "b.json": page([20, 300], first=1)})
    assert tokens(bill) == {("a.json", "2026-08-01"): 321, ("b.json", "2026-08-01"): 321}


def test_a_last_hour_that_is_larger_than_in_the_file_that_goes_on_is_not_replaced(read):
    bill = read("anthropic_bills", {"a.json": page([1, 5000]), "b.json": page([20, 300], first=1)})
    assert tokens(bill) == {("a.json", "2026-08-01"): 5301, ("b.json", "2026-08-01"): 321}


def test_an_appended_reply_with_more_on_its_last_day_is_a_conflict(read):
    bill = read("anthropic_bills", {"pulls.jsonl": cost_page([1, 5000]) + cost_page([1, 2, 3])})
    assert [(row, "2026-08-02 twice" in problem) for row, problem in bill.problems] == [(1, True)]


def test_buckets_saved_without_their_page_are_read(read):
    buckets = json.dumps(json.loads(cost_page([1, 20]))["data"])
    assert read("anthropic_bills", {"a.json": buckets}).sums("amount", "source_file") == {
        "a.json": 21
    }


def test_an_empty_page_with_more_is_reported(read):
    files = {"a.json": cost_page([], has_more=True), "b.json": cost_page([1])}
    assert [notice[:2] for notice in read("anthropic_bills", files).notices] == [
        ("a.json", "partial_bill")
    ]


def test_counts_too_large_to_sum_stop_where_staging_rejects_them(read):
    header = "usage_date_utc,usage_input_tokens_no_cache,usage_output_tokens\n"
    bill = read("anthropic_bills", {"a.csv": header + f"2026-08-01,{10**15 - 1},1\n" * 10_000})
    assert [(line["input_tokens"], line["output_tokens"]) for line in bill.lines] == [
        (10**15, 10_000)
    ]


def test_files_that_differ_on_an_earlier_hour_still_differ(read):
    bill = read("anthropic_bills", {"a.json": page([1, 20]), "b.json": page([2, 20, 300])})
    assert tokens(bill) == {("a.json", "2026-08-01"): 321, ("b.json", "2026-08-01"): 322}


def test_an_evening_does_not_replace_the_whole_day(read):
    files = {"daily.json": page([50], hours=24), "hourly.json": page([1, 2], first=23)}
    bill = read("anthropic_bills", files)
    assert tokens(bill) == {("daily.json", "2026-08-01"): 50, ("hourly.json", "2026-08-02"): 2}
    assert bill.notices == []


def test_accounts_lend_each_other_nothing_and_a_missing_morning_is_reported(read):
    bill = read("anthropic_bills", {"a/1.json": page([1]), "b/1.json": page([20], first=1)})
    assert tokens(bill) == {("a/1.json", "2026-08-01"): 1, ("b/1.json", "2026-08-01"): 20}
    assert [notice[:2] for notice in bill.notices] == [("b/1.json", "partial_bill")]


@pytest.mark.parametrize(
    ("others", "is_partial"),
    [
        ({}, True),
        ({"a/2.json": cost_page([2], 1)}, False),
        ({"a/2.json": cost_page([0], 1)}, False),
        ({"a/3.json": cost_page([3], 2)}, True),
        ({"b/2.json": cost_page([2], 1)}, True),
        ({"a/usage.json": page([2], first=24, hours=24)}, True),
    ],
    ids=["alone", "next", "next is empty", "gap", "other account", "other report"],
)
def test_a_page_with_more_needs_its_successor(read, others, is_partial):
    bill = read("anthropic_bills", {"a/1.json": cost_page([1], has_more=True)} | others)
    assert [notice[:2] for notice in bill.notices] == [("a/1.json", "partial_bill")] * is_partial
    assert bill.sums("amount", "source_file")["a/1.json"] == 1


def test_an_empty_page_covers_only_days_that_nothing_else_states(read):
    bill = read("anthropic_bills", {"a.json": cost_page([5]), "b.json": cost_page([0, 0])})
    assert bill.sums("amount", "source_file", "period_start") == {
        ("a.json", "2026-08-01"): 5,
        ("b.json", "2026-08-02"): 0,
    }


def test_replies_appended_to_one_file_settle_as_versions(read):
    replies = cost_page([1, 2], has_more=True) + cost_page([1, 20, 300])
    bill = read("anthropic_bills", {"pulls.jsonl": replies})
    assert bill.sums("amount", "source_file") == {"pulls.jsonl": 321}
    assert bill.notices == bill.problems == []

    bill = read("anthropic_bills", {"pulls.jsonl": cost_page([1, 2]) + cost_page([9, 2, 3])})
    assert [(row, "2026-08-01 twice" in problem) for row, problem in bill.problems] == [(1, True)]
