from typing import Any

from llm_ledger import ingest


def model(dbt: Any, session: Any) -> Any:
    data_dir = dbt.config.meta_get("data_dir")
    return ingest.load(session, data_dir or None, dbt.this.database, dbt.this.schema, "raw_llm__")
