from typing import Any

from llm_ledger import closed


def model(dbt: Any, session: Any) -> Any:
    build = dbt.ref("raw_llm__build").select("closed_dir, is_sample").fetchall()
    if not build:  # dbt build --empty
        return closed.CLOSES.empty_table()
    closed_dir, is_sample = build[0]
    return closed.load(session, closed_dir, is_sample, dbt.this.database, dbt.this.schema)
