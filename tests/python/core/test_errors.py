"""One build with every kind of bad input: each is named, with its way out."""

import re

import pytest
from ledger import Ledger


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    ledger = Ledger(tmp_path_factory.mktemp("errors"))
    ledger.write(
        "calls/log.csv",
        """
        ts,model,input_tokens,cached_tokens,output_tokens,response_cache
        2026-08-03T10:00:00Z,claude-haiku-4-55,1000,0,0,
        2026-08-03T10:00:00Z,flat,1000,10,0,
        2026-08-03T10:00:00Z,flat,1000,0,0,
        2026-08-25,deepseek-v4-pro,1000,0,0,
        2019-12-31T10:00:00Z,flat,1000,0,0,
        2099-01-01T10:00:00Z,flat,1000,0,0,
        2026-08-03T10:00:00Z,,1000,0,0,
        2026-08-03T10:00:00Z,flat,100,900,0,
        2026-08-03T10:00:00Z,flat,9000000000000000000,9000000000000000000,9000000000000000000,
        2026-08-03T10:00:00Z,flat,100,0,0,maybe
        """,
    )
    ledger.write("calls/z.csv", "ts,model,input_tokens,output_tokens\n2026-07-31T10:00:00Z,gap,1,0")
    ledger.write(
        "costs/gpus.csv",
        "date,feature,amount,currency\n2026-08-01,gpu,5,XTS\n2062-08-01,gpu,5,USD",
    )
    ledger.write("bills/a.csv", "month,provider,amount,currency\n2026-07,acme,100,USD")
    ledger.write("bills/b.csv", "month,provider,amount,currency\n2026-07,ACME,101,usd")
    ledger.write(
        "bills/other/c.csv",
        "month,provider,amount,currency,timezone\n2026-07,acme,1,USD,Asia/Tokyo",
    )
    ledger.seed(
        "llm_price_overrides",
        """
        provider,model,currency,input_per_mtok,output_per_mtok,valid_from,valid_to
        acme,flat,USD,1000,1000,,
        acme,comma,USD,"1,5",1,,
        acme,gap,USD,1,1,,2026-07-31
        acme,gap,USD,1,1,2026-08-01,
        """,
    )
    ledger.seed("llm_provider_terms", "provider,discount_rate\nopenai,20")
    ledger.seed("llm_owners", "match_on,value,team\nuser_id,ann,a\nuser_id,ann,b")
    ledger.seed("llm_shared_cost_rules", "feature,driver,valid_to\nx,fixed,\ny,calls,31/07/2026")
    ledger.printed = ledger.dbt("build", fails=True)
    return ledger


@pytest.mark.parametrize(
    "message",
    [
        r"unpriced in calls/log.csv.*claude-haiku-4-55.*nearest names are \w+/claude-haiku-4-5",
        r"unpriced in calls/log.csv \(1 row\).*has no cache_read_per_mtok",
        r"deepseek-v4-pro.*depends on the hour",
        r"log.csv.*2019-12-31.*before 2020",
        r"log.csv.*2099-01-01.*in the future",
        r"log.csv.*model is blank",
        r"log.csv.*\(900\) is more than input_tokens \(100\)",
        r"log.csv.*input_tokens.*9000000000000000000",
        r'log.csv.*response_cache is "maybe"',
        r"missing_fx in costs/gpus.csv.*XTS to USD.*llm_fx_overrides",
        r"gpus.csv.*2062-08-01.*in the future",
        r"bills/b.csv and bills/a.csv state different money",
        r"c.csv has acme days in Asia/Tokyo",
        r'llm_price_overrides.csv.*input_per_mtok is "1,5"',
        r"No row for .*gap.* is valid on 2026-07-31",
        r'llm_provider_terms.csv.*discount_rate is "20"',
        r"llm_owners.csv.*user_id ann are valid at once",
        r"a fixed rule needs a team and a weight",
        r'valid_to is "31/07/2026"',
    ],
)
def test_the_console_names_the_file_and_the_cause(failed, message):
    assert re.search(message, failed.printed)


def test_the_offered_override_row_fits_the_seed(failed):
    header = (failed.project / "seeds/yours/llm_price_overrides.csv").read_text().split()[0]
    offered = re.search(r"llm_price_overrides.csv: (\S+)", failed.printed)[1]
    row = dict(zip(header.split(","), offered.split(","), strict=True))
    assert {name: value for name, value in row.items() if value not in ("", f"<{name}>")} == {
        "provider": "acme",
        "model": "gap",
        "currency": "USD",
    }


def test_unpriced_calls_are_kept_with_no_cost_and_no_report_is_built(failed):
    costs = failed.query("select cost from fct_llm__calls where model <> 'gap' order by source_row")
    assert costs == [(None,), (None,), (1,), (None,)]
    reports = "select table_name from information_schema.tables where table_name like 'rpt%'"
    assert failed.query(reports) == [("rpt_llm__data_issues",)]
