"""What a saved reply or export says around its records. All are made up."""

import json

import pytest

CALL = {"ts": "2026-08-03T10:00:00Z", "model": "m", "input_tokens": 1000, "output_tokens": 100}


def kinds(folder):
    return [row["issue_kind"] for row in folder.load() if row["issue_kind"]]


def test_an_empty_last_reply_ends_a_pull_and_is_no_row(folder):
    replies = [{"data": [CALL], "has_more": True}, {"data": [], "has_more": False}]
    folder.write("calls/pull.jsonl", "\n".join(map(json.dumps, replies)))
    assert kinds(folder) == []
    assert folder.query("select input_tokens, problem from raw.r_calls") == [(1000, None)]


@pytest.mark.parametrize(
    ("said", "found"),
    [
        ({"next": "?page=2", "previous": None}, ["partial_log"]),
        ({"links": {"next": "?page=2"}}, ["partial_log"]),
        ({"pageInfo": {"hasNextPage": True}}, ["partial_log"]),
        ({"next": None, "previous": "?page=1"}, []),
        ({"hasNextPage": False, "cursor": "abc"}, []),
    ],
)
def test_other_ways_to_say_that_there_is_more(folder, said, found):
    folder.write("calls/pull.json", json.dumps({"results": [CALL]} | said))
    assert kinds(folder) == found


@pytest.mark.parametrize(("has_more", "found"), [(True, ["partial_bill"]), (False, [])])
def test_a_bill_that_is_only_an_empty_page(folder, has_more, found):
    folder.write("openai_bills/a.json", json.dumps({"data": [], "has_more": has_more}))
    assert kinds(folder) == found


def test_a_providers_amount_in_another_currency_is_rejected(folder):
    lines = "usage_date_utc,cost_usd\n2026-08-01,€5\n2026-08-02,$7\n"
    folder.write("anthropic_bills/a.csv", lines)
    folder.load()
    assert folder.query("select amount, problem[:30] from raw.r_bills order by 1") == [
        (7, None),
        (None, "cost_usd: '€5' is not in 'USD'"),
    ]


def test_a_key_in_place_of_a_providers_currency_is_not_stored(folder):
    line = "2026-08-01,5,AIzaMadeUp_madeUp-madeUp_madeUp-madeUp"
    folder.write("anthropic_bills/a.csv", f"usage_date_utc,cost_usd,currency\n{line}\n")
    folder.load()
    assert folder.query("select currency, problem from raw.r_bills") == [
        (None, "the currency is no code such as USD")
    ]
