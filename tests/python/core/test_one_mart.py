"""The tests that span several marts, in a build of only some of them."""

import duckdb
from ledger import Ledger


def test_a_mart_builds_without_the_others_and_fails_on_a_repeated_key(tmp_path):
    ledger = Ledger(tmp_path)
    ledger.write(
        "calls/log.csv",
        "ts,model,team,input_tokens,output_tokens\n2026-08-03T10:00:00Z,flat,search,1000,0",
    )
    ledger.seed(
        "llm_price_overrides",
        "provider,model,currency,input_per_mtok,output_per_mtok\nacme,flat,USD,1000,1000",
    )
    ledger.dbt("build", "--select", "+fct_llm__costs")
    assert ledger.query("select team, cost from fct_llm__costs") == [("search", 1)]

    with duckdb.connect(ledger.database) as database:
        database.execute("insert into int_llm__costs from int_llm__costs")
    printed = ledger.dbt("build", "--select", "fct_llm__costs", fails=True)
    assert "fct_llm__costs has 2 rows for cost_date 2026-08-03, team search, biz_line" in printed
