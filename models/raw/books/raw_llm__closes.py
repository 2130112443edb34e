from importlib.util import find_spec
from pathlib import Path
from typing import Any


def model(dbt: Any, session: Any) -> Any:
    build = dbt.ref("raw_llm__build").select("closed_dir, is_sample").fetchall()
    # A host may install the dbt package alone, as long as it has no closed month to lose.
    if not find_spec("llm_ledger") and not any(Path(folder).exists() for folder, _ in build):
        return session.sql("select '' as seal, '' as source_file, '' as problem where false")
    from llm_ledger import close

    if not build:  # dbt build --empty
        return close.CLOSES.empty_table()
    closed_dir, is_sample = build[0]
    return close.load(session, closed_dir, is_sample, dbt.this.database, dbt.this.schema)
