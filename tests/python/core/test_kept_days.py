"""A build that keeps earlier days gives what a fresh one does, whatever has changed."""

import json
import random
from datetime import datetime, timedelta

import duckdb
import pytest
from ledger import Ledger

START = datetime(2026, 7, 20)
HEADER = "request_id,ts,model,team,feature,user_id,session_id,input_tokens,output_tokens"
PRICES = "provider,model,currency,valid_from,valid_to,input_per_mtok,output_per_mtok\n"
MARTS = ["fct_llm__calls", "rpt_llm__breakdown", "rpt_llm__consumers", "rpt_llm__data_issues"]
SELECT = ["--select", *(f"+{mart}" for mart in MARTS), "--exclude-resource-type", "unit_test"]


def day_of_calls(day, count=30):
    draw = random.Random(day)
    rows = []
    for number in range(count):
        at = START + timedelta(days=day, seconds=draw.randrange(86400))
        user = draw.randrange(8)
        tokens = draw.randrange(10**5) * (1000 if user == day // 7 else 1)
        tags = f"{draw.choice(['', 'x', 'y'])},{draw.choice('fg')},u{user},s{draw.randrange(9)}"
        rows.append(f"call-{day}-{number},{at}Z,m,{tags},{tokens},5")
    return "\n".join([HEADER, *rows, rows[0]])


def write_days(ledger, days):
    for day in days:
        ledger.write(f"calls/{day:02}.csv", day_of_calls(day))


def write_parquet(ledger, day):
    """Large enough to be read in place."""
    ledger.write("rows.csv", day_of_calls(day, 5000))
    duckdb.sql(f"from '{ledger.data}/rows.csv'").to_parquet(f"{ledger.data}/calls/{day}.parquet")
    (ledger.data / "rows.csv").unlink()


def add_a_large_day_and_a_time_that_is_no_day(ledger):
    write_parquet(ledger, 44)
    duckdb.sql("""
        select if(n = 7, 'infinity', '2026-09-03 10:00:00')::timestamp as ts, 'm' as model,
            n as input_tokens, 0 as output_tokens
        from range(5000) as numbers(n)
    """).to_parquet(f"{ledger.data}/calls/endless.parquet")


def edit_a_file_that_has_a_row_with_no_time(ledger):
    rows = f"{HEADER}\nblank,,m,x,f,u1,s,1,1\nedited,2026-08-10 10:00Z,m,x,f,u1,s,%d,1"
    ledger.write("calls/timeless.csv", rows % 1)
    ledger.dbt("build", *SELECT)
    ledger.write("calls/timeless.csv", rows % 999)


def add_a_chain_of_copies_reaching_back(ledger):
    """The late copy has the most output, so the one that counted, six days before, stops."""
    ledger.write("calls/late.csv", f"{HEADER}\nchain,2026-08-27 12:00Z,m,y,f,u1,s,7,900")


def add_another_log_with_some_of_the_same_calls(ledger):
    """It has no ids, and a user that the first log lacks."""
    for day in (30, 41):
        ledger.write(
            f"calls/bare-{day}.csv", f"{HEADER}\nbare-{day},2026-08-{day - 10} 23:59:59Z,m,,,,,7,5"
        )
        usage = {"prompt_tokens": 7, "completion_tokens": 5}
        ts = datetime(2026, 8, day - 10) + timedelta(days=1)
        line = {"ts": f"{ts}Z", "user_id": "u9", "response": {"model": "m", "usage": usage}}
        ledger.write(f"responses/{day}.jsonl", json.dumps(line))
        ledger.dbt("build", *SELECT)
    paired = "select request_id from fct_llm__calls where user_id = 'u9' order by 1"
    assert ledger.query(paired) == [("bare-30",), ("bare-41",)]


def change_a_price_and_a_late_file(ledger):
    ledger.seed(
        "llm_price_overrides",
        PRICES + "acme,m,USD,,2026-08-17T23:10Z,3,9\nacme,m,USD,2026-08-17T23:10Z,,2,9",
    )
    (ledger.data / "calls/42.csv").rename(ledger.data / "calls/renamed.csv")


def change_the_rules_and_drop_a_file(ledger):
    ledger.seed("llm_owners", "match_on,value,team\nuser_id,u2,z")
    ledger.seed("llm_shared_cost_rules", "feature,driver\nf,calls")
    (ledger.data / "calls/44.parquet").unlink()


def add_a_late_file_in_a_partial_run(ledger):
    """Later files get other row keys, while the table of copies still has the old ones."""
    write_parquet(ledger, 20)
    ledger.dbt("run", "--select", "raw_llm__files", "int_llm__metered_days")


def rows(ledger):
    tables = [*MARTS, "int_llm__usage_daily", "int_llm__usage_by_user"]
    return {table: ledger.query(f"from {table} order by all") for table in tables}


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kept")
    ledger = Ledger(folder, llm_timezone="Pacific/Kiritimati", llm_max_rejected_rows=1)
    ledger.seed("llm_price_overrides", PRICES + "acme,m,USD,,,3,9")
    write_days(ledger, range(43))
    for day in range(21, 27):
        copy = f"chain,2026-08-{day} 13:00Z,m,,f,u1,s,7,{100 - day}"
        ledger.write(f"calls/chain-{day}.csv", f"{HEADER}\n{copy}")
    ledger.dbt("build", *SELECT)
    return ledger


def mark_rows(ledger, mark):
    with duckdb.connect(ledger.database) as database:
        database.execute(f"update int_llm__metered_days set row_count = {mark}(row_count)")
        database.execute(f"update int_llm__period_costs set cost_rank = {mark}(cost_rank)")


def test_a_new_day_leaves_the_first_days_as_they_were_stored(ledger):
    """A row keeps its mark only if nothing computes it again."""
    mark_rows(ledger, "-")
    write_days(ledger, [43])
    ledger.dbt("build", *SELECT)
    [last_kept] = ledger.query("""
        select
            (select max(call_date)::text from int_llm__metered_days where row_count < 0),
            (select max(period_start)::text from rpt_llm__breakdown where cost_rank < 0)
    """)
    mark_rows(ledger, "abs")
    # The new day's file is packed with the others from 27 August on, and three days are to spare.
    assert last_kept == ("2026-08-23", "2026-08-17")


@pytest.mark.parametrize(
    "change",
    [
        add_a_large_day_and_a_time_that_is_no_day,
        edit_a_file_that_has_a_row_with_no_time,
        add_a_chain_of_copies_reaching_back,
        add_another_log_with_some_of_the_same_calls,
        change_a_price_and_a_late_file,
        change_the_rules_and_drop_a_file,
        add_a_late_file_in_a_partial_run,
    ],
)
def test_a_later_build_equals_a_full_refresh(ledger, change):
    before = rows(ledger)
    change(ledger)
    ledger.dbt("build", *SELECT)
    kept = rows(ledger)
    ledger.dbt("build", "--full-refresh", *SELECT)
    assert kept == rows(ledger) != before
    assert kept["rpt_llm__consumers"]


def test_a_log_whose_times_are_thousands_of_years_ahead_is_named(ledger):
    duckdb.sql("""
        select make_timestamp(1785751200000000000 + n) as ts, 'm' as model,
            n as input_tokens, 0 as output_tokens
        from range(5000) as numbers(n)
    """).to_parquet(f"{ledger.data}/calls/nanoseconds.parquet")
    printed = ledger.dbt("build", *SELECT, fails=True)
    assert "rejected_row in calls/nanoseconds.parquet" in printed
