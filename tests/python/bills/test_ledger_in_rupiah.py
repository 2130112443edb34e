"""One made-up ledger whose sums pass a trillion, built once."""

from decimal import Decimal

import pytest
from ledger import Ledger

RATE = Decimal("16000.123456789012")


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    ledger = Ledger(tmp_path_factory.mktemp("rupiah"), llm_currency="IDR")
    ledger.seed("llm_fx_overrides", f"from_currency,to_currency,rate\nUSD,IDR,{RATE}")
    ledger.seed(
        "llm_price_overrides",
        """
        provider,model,currency,input_per_mtok,output_per_mtok,as_of,source
        acme,old,IDR,1000000,0,2026-07-01,made up
        acme,new,IDR,1000000,0,2026-07-01,made up
        short,old,IDR,1000000,0,2026-07-01,made up
        over,old,IDR,1000000,0,2026-07-01,made up
        """,
    )
    ledger.seed(
        "llm_accepted_variances",
        "month,provider,amount,reason,approved_by\n2026-07,short,-60,a script,finance",
    )
    daily = "".join(f"2026-08-{day:02}T12:00:00Z,acme,old,a,,{10**12},0\n" for day in range(1, 11))
    ledger.write(
        "calls/log.csv",
        f"""
        ts,provider,model,team,user_id,input_tokens,output_tokens
        2026-07-31T20:00:00Z,short,old,a,,100,0
        2026-07-31T20:00:00Z,over,old,a,,300,0
        2026-05-31T20:00:00Z,acme,old,a,,5,0
        2026-07-30T20:00:00Z,acme,old,a,,7,0
        {daily}2026-08-10T12:00:00Z,acme,new,a,u,{2 * 10**12},0
        """,
    )
    ledger.write("costs/gpus.csv", "date,feature,amount,currency\n2026-06-01,gpu,900000000.7,USD")
    ledger.seed("llm_shared_cost_rules", "feature,driver,team,weight\ngpu,fixed,a,1\ngpu,fixed,b,2")
    ledger.write(
        "bills/bills.csv",
        """
        date,provider,amount,currency,timezone
        2026-07-31,short,200,IDR,UTC
        2026-07-31,over,200,IDR,UTC
        2026-05-31,acme,5,IDR,UTC
        2026-07-31,acme,7,IDR,Asia/Shanghai
        """,
    )
    ledger.printed = ledger.dbt("build", fails=True)
    return ledger


def test_sums_and_conversions_stay_exact(ledger):
    # 900,000,000.7 x 16,000.123456789012 is 14,400,111,122,310.1972197523084.
    assert ledger.query("select cost from rpt_llm__monthly order by month_start") == [
        (5,),
        (Decimal("14400111122310.197219752308"),),
        (407,),
        (12 * 10**12,),
    ]
    assert ledger.query(
        "select sum(amount) from rpt_llm__chargeback where posting_month = '2026-06-01'"
    ) == [(Decimal("14400111122310.20"),)]


def test_the_forecast_goes_past_a_trillion(ledger):
    [(forecast,)] = ledger.query("select forecast_cost from rpt_llm__forecast where team = 'a'")
    # 12 trillion so far, and 21 more days like the first nine.
    assert float(forecast) == pytest.approx(33e12)


def test_each_day_is_compared_in_the_zone_of_its_bill(ledger):
    days = ledger.query("""
        select bill_date::text, billed_cost, ledger_cost from rpt_llm__reconciliation_daily
        where provider = 'acme' order by 1
    """)
    assert days == [("2026-05-31", 5, 5), ("2026-07-31", 7, 7)]


def test_new_spend_is_shown_as_money(ledger):
    alerts = "select model, value, baseline from rpt_llm__alerts where kind = 'new_spend'"
    assert ledger.query(alerts) == [("new", 2e12, 1e12)]
    pages = (ledger.output / "reports").glob("weekly-*.html")
    [page] = [text for path in pages if "New spend" in (text := path.read_text("utf-8"))]
    assert (
        "2,000,000,000,000.00"
        in page.partition("New spend")[2].partition("</tr>")[0].split("</td>")[2]
    )


def test_advice_fits_the_breach_and_offers_what_is_not_yet_accepted(ledger):
    refusal = ledger.dbt("run-operation", "close_month", "--args", "{month: 2026-07}", fails=True)
    for printed in (ledger.printed, refusal):
        [short] = {line for line in printed.splitlines() if "2026-07,short,(all),-40," in line}
        [over] = {line for line in printed.splitlines() if "2026-07,over,(all),100," in line}
        assert "missing calls" in short
        assert "missing calls" not in over
