import io
import zipfile
from decimal import Decimal

import pytest

DAY = "2026-08-20T00:00:00+08:00,2026-08-21T00:00:00+08:00"
COST_HEADER = "\ufeffuser_id,start_time_iso,end_time_iso,model,wallet_type,cost,currency\n"
COST = f"""{COST_HEADER}\
u,{DAY},deepseek-v4-pro,Granted,1.2500000000000000,CNY
u,{DAY},deepseek-v4-pro,Paid,0.0000000100000000,CNY
"""
AMOUNT = f"""\ufeffuser_id,start_time_iso,end_time_iso,model,api_key,type,price,amount
u,{DAY},deepseek-v4-pro,sk-***,input_cache_hit_tokens,0.00000015,1000
u,{DAY},deepseek-v4-pro,sk-***,input_cache_hit_tokens,0.0000003,1000
u,{DAY},deepseek-v4-pro,sk-***,input_cache_miss_tokens,0.0000045,30
u,{DAY},deepseek-v4-pro,sk-***,output_tokens,0.0000135,4
u,{DAY},deepseek-v4-pro,sk-***,request_count,,9
u,{DAY},deepseek-v4-pro,sk-***,images,0.1,5
"""


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


FILES = {"cost-1.csv": COST, "amount-1.csv": AMOUNT}


@pytest.mark.parametrize(
    "files",
    [FILES, {"usage.zip": zipped(FILES)}, {"usage.zip": zipped(FILES | {"cost-2.csv": COST})}],
    ids=["unpacked", "zipped", "zipped twice"],
)
def test_money_comes_from_one_file_and_tokens_from_the_other(read, files):
    bill = read("deepseek_bills", files)
    assert bill.sums("amount", "period_start", "timezone", "currency") == {
        ("2026-08-20", "Etc/GMT-8", "CNY"): Decimal("1.25000001")
    }
    assert bill.sums("input_tokens", "model") == {"deepseek-v4-pro": 2030}
    assert bill.sums("output_tokens", "model") == {"deepseek-v4-pro": 4}
    assert [(kind, "'images'" in detail) for _, kind, detail in bill.notices] == [
        ("skipped_row", True)
    ]


def test_the_older_layout_has_utc_dates_in_two_spellings(read):
    older = "utc_date,model,cost,currency\n2026-07-01,deepseek-chat,1,USD\n20260716,search,2,usd\n"
    bill = read("deepseek_bills", {"cost.csv": older})
    assert bill.sums("amount", "period_start", "model", "timezone", "currency") == {
        ("2026-07-01", "deepseek-chat", "UTC", "USD"): 1,
        ("2026-07-16", None, "UTC", "USD"): 2,
    }


def test_days_are_those_of_the_offset_in_the_file(read):
    zones = {"+03:00": "Etc/GMT-3", "-07:00": "Etc/GMT+7", "+05:30": "Asia/Kolkata", "Z": "UTC"}
    rows = "".join(
        f"u,2026-08-20T23:00:00{offset},2026-08-21T00:00:00{offset},deepseek-flash,Paid,1,CNY\n"
        for offset in zones
    )
    bill = read("deepseek_bills", {"cost.csv": COST_HEADER + rows})
    assert bill.sums("amount", "period_start", "timezone") == {
        ("2026-08-20", zone): 1 for zone in zones.values()
    }


def test_a_whole_day_that_was_saved_in_another_zone_keeps_its_own(read):
    row = "u,2026-08-19T16:00:00Z,2026-08-20T16:00:00Z,deepseek-flash,Paid,1,CNY\n"
    bill = read("deepseek_bills", {"cost.csv": COST_HEADER + row})
    assert bill.sums("amount", "period_start", "timezone") == {("2026-08-20", "Etc/GMT-8"): 1}


def test_a_period_that_is_no_part_of_a_known_day_is_rejected(read):
    rows = (
        "u,2026-08-20 00:00,2026-08-21 00:00,deepseek-flash,Paid,1,CNY\n"
        "u,2026-08-19T00:00:00Z,2026-08-21T00:00:00Z,deepseek-flash,Paid,1,CNY\n"
    )
    (_, no_offset), (_, two_days) = read("deepseek_bills", {"c.csv": COST_HEADER + rows}).problems
    assert "has lost its UTC offset" in no_offset
    assert "not within one day" in two_days
