import json
from importlib.util import find_spec
from pathlib import Path
from typing import Any

VIEWS = ("months", "journal", "parts", "calls", "costs", "bills")
NO_CLOSE = "select '' as closed_in, '' as seal, '' as source_file, '' as problem where false"


def model(dbt: Any, session: Any) -> Any:
    build = dbt.ref("raw_llm__build").select("closed_dir, is_sample, screened_tags").fetchall()
    home = dbt.this.database, dbt.this.schema
    prefix = "".join('"' + name.replace('"', '""') + '".' for name in home) + "raw_llm__closed_"
    for name in VIEWS:
        session.execute(f"create or replace view {prefix}{name} as select '' as seal where false")
    if not build:  # dbt build --empty
        return session.sql(NO_CLOSE)
    [(closed_dir, is_sample, screened_tags)] = build
    # A host may install the dbt package alone, as long as it has no closed month to lose.
    if not find_spec("llm_ledger") and not Path(closed_dir).exists():
        return session.sql(NO_CLOSE)
    from llm_ledger.close.publish import load

    return load(session, closed_dir, is_sample, *home, json.loads(screened_tags))
