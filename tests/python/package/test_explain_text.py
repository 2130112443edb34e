"""How `explain` lays out its text."""

from llm_ledger.explain.text import call_count, table


def test_columns_line_up_after_a_chinese_name():
    assert list(table([("客服", 1), ("sales", 2)], indent=0)) == ["客服   1", "sales  2"]


def test_one_call_is_singular():
    assert [call_count(calls) for calls in (1, 1200)] == ["1 call", "1,200 calls"]
