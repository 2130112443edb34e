from pathlib import Path
from typing import Any

from dbt.flags import get_flags

from llm_ledger.pages import listing, offer
from llm_ledger.pages.notice import mark_pages_old


def model(dbt: Any, session: Any) -> Any:
    offer(session, {"rpt_llm__data_issues": dbt.ref("rpt_llm__data_issues")})
    if getattr(get_flags(), "EMPTY", False):
        return listing([])
    output, language = Path(dbt.config.meta_get("output_dir")), dbt.config.meta_get("language")
    return listing(mark_pages_old(session, output, language))
