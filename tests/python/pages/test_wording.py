import re
from datetime import date
from decimal import Decimal

import pytest

from llm_ledger.pages import charts, sentences
from llm_ledger.pages.books import Row
from llm_ledger.pages.wording import Wording, number, percent

GOOD_MONTH = {
    "period": "month",
    "period_start": date(2026, 4, 1),
    "data_through": date(2026, 4, 30),
    "is_complete": True,
    "calls": 10,
    "cost": Decimal(5000),
    "saving": Decimal(1200),
    "cached_tokens": 6,
    "cache_write_tokens": 1,
    "response_hit_tokens": 0,
    "response_write_tokens": 0,
    "prompt_hit_rate": 0.6,
    "response_hit_rate": 0.0,
    "cumulative_investment": Decimal(1000),
    "payback_progress": 1.2,
    "bill_status": "ok",
}
NO_INVESTMENT = {"cumulative_investment": None, "payback_progress": None}


def conclusion(language, **changes):
    month = Row(**GOOD_MONTH | changes)
    say = Wording.load(language).for_amounts("USD", month.cost)
    return sentences.conclusion(say, month).replace("\xa0", " ")


def test_the_first_sentence_of_a_good_month():
    assert conclusion("en") == (
        "In April 2026, our caches saved a net USD 1,200.00 at a prompt hit rate of 60.0%,"
        " and the USD 1,000.00 invested is paid back (120.0%)."
    )


@pytest.mark.parametrize(
    ("changes", "english", "chinese"),
    [
        ({"saving": Decimal(-30)}, "lost a net USD 30.00", "净亏损 30.00 USD"),
        ({"saving": Decimal(0)}, "saved nothing", "没有带来节省"),
        ({"saving": Decimal("0.004")}, "saved a net USD 0.00400", "净节省 0.00400"),
        ({"cost": Decimal("0.02"), "saving": Decimal("0.0123")}, "USD 0.0123 ", "0.0123 USD"),
        ({"payback_progress": 0.4}, "40.0% of the USD 1,000.00 invested is", "回本进度为 40.0%"),
        ({"payback_progress": 0.99999}, "99.9% of the", "回本进度为 99.9%"),
        ({"payback_progress": -0.03}, "none of the USD 1,000.00", "尚未开始回本（-3.0%）"),
        (NO_INVESTMENT, "no investment to pay back", "没有需要回本的投入"),
        ({"bill_status": "no_bill"}, "no bill has confirmed", "尚无账单确认"),
        ({"bill_status": "partly_billed"}, "only part", "仅有部分"),
        ({"bill_status": "breach"}, "the bills disagree", "不符"),
        (
            {"is_complete": False, "data_through": date(2026, 4, 9)},
            "so far, to 9 April 2026",
            "截至2026年4月9日",
        ),
        ({"calls": 0, "prompt_hit_rate": None}, "there were no calls", "没有调用"),
        (
            {"response_hit_tokens": 5, "response_hit_rate": 0.25},
            "60.0% on prompts and 25.0% on responses",
            "提示词命中率 60.0%、响应命中率 25.0%",
        ),
    ],
)
def test_the_first_sentence_is_true_in_a_bad_month(changes, english, chinese):
    assert english in conclusion("en", **changes)
    assert chinese in conclusion("zh", **changes)
    assert all(word in conclusion("zh", **changes) for word in ("命中率", "回本"))


def test_both_languages_have_the_same_phrases_with_the_same_blanks():
    def blanks(language):
        return {
            (table, key): len(phrase)
            if isinstance(phrase, list)
            else set(re.findall("{.*?}", phrase))
            for table, phrases in Wording.load(language).words.items()
            for key, phrase in phrases.items()
            if table != "format"
        }

    assert blanks("en") == blanks("zh")


def test_numbers_round_half_up_and_have_no_negative_zero():
    assert number(Decimal("1234567.125"), 2) == "1,234,567.13"
    assert number(Decimal("-0.001"), 2, signed=True) == "0.00"
    assert (percent(0.0565, signed=True), percent(None)) == ("+5.7%", "–")


@pytest.mark.parametrize("cost", ["0", "1e-18", "0.0003", "-7", "999999999999.99"])
def test_a_chart_keeps_its_columns_in_view_at_any_size(cost):
    chart = charts.trend(Wording.load("en"), [Row(**GOOD_MONTH | {"cost": Decimal(cost)})])
    [(top, height)] = re.findall(r'y="([^"]+)" width="[^"]+" height="([^"]+)" class=', chart)
    assert 0 <= float(top) <= float(top) + float(height) <= charts.HEIGHT
