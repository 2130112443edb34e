from importlib.util import find_spec
from pathlib import Path
from typing import Any

from dbt.flags import get_flags


def model(dbt: Any, session: Any) -> Any:
    if not find_spec("llm_ledger"):  # a host may install the dbt package alone
        return session.sql("select '' as path where false")
    from llm_ledger.pages import listing, offer
    from llm_ledger.pages.notice import mark_pages_old

    offer(session, {"rpt_llm__data_issues": dbt.ref("rpt_llm__data_issues")})
    if getattr(get_flags(), "EMPTY", False):
        return listing([])
    output, language = Path(dbt.config.meta_get("output_dir")), dbt.config.meta_get("language")
    return listing(mark_pages_old(session, output, language))
