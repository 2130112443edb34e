from importlib.util import find_spec
from pathlib import Path
from typing import Any


def model(dbt: Any, session: Any) -> Any:
    if not find_spec("llm_ledger"):  # a host may install the dbt package alone
        return session.sql("select '' as path where false")
    from llm_ledger.pages import listing, offer
    from llm_ledger.pages.journal import Accounts
    from llm_ledger.pages.reports import write_reports

    dbt.ref("out_llm__notice")  # it marks the pages as old, so it must come first
    marts = {
        "dim_llm__prices": dbt.ref("dim_llm__prices"),
        "fct_llm__allocations": dbt.ref("fct_llm__allocations"),
        "fct_llm__journal": dbt.ref("fct_llm__journal"),
        "rpt_llm__alerts": dbt.ref("rpt_llm__alerts"),
        "rpt_llm__breakdown": dbt.ref("rpt_llm__breakdown"),
        "rpt_llm__budgets": dbt.ref("rpt_llm__budgets"),
        "rpt_llm__cache_monthly": dbt.ref("rpt_llm__cache_monthly"),
        "rpt_llm__chargeback": dbt.ref("rpt_llm__chargeback"),
        "rpt_llm__consumers": dbt.ref("rpt_llm__consumers"),
        "rpt_llm__data_issues": dbt.ref("rpt_llm__data_issues"),
        "rpt_llm__exclusions": dbt.ref("rpt_llm__exclusions"),
        "rpt_llm__forecast": dbt.ref("rpt_llm__forecast"),
        "rpt_llm__monthly": dbt.ref("rpt_llm__monthly"),
        "rpt_llm__opportunities": dbt.ref("rpt_llm__opportunities"),
        "rpt_llm__periods": dbt.ref("rpt_llm__periods"),
        "rpt_llm__prices_used": dbt.ref("rpt_llm__prices_used"),
        "rpt_llm__reconciliation": dbt.ref("rpt_llm__reconciliation"),
        "rpt_llm__risks": dbt.ref("rpt_llm__risks"),
        "rpt_llm__rules": dbt.ref("rpt_llm__rules"),
        "rpt_llm__weekly": dbt.ref("rpt_llm__weekly"),
    }
    offer(session, marts)
    output, language = Path(dbt.config.meta_get("output_dir")), dbt.config.meta_get("language")
    accounts = Accounts(dbt.config.meta_get("expense"), dbt.config.meta_get("clearing"))
    return listing(write_reports(session, output, language, accounts))
