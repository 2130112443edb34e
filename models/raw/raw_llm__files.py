from pathlib import Path
from typing import Any

import pyarrow as pa

from llm_ledger.ingest.folder import load


def model(dbt: Any, session: Any) -> Any:
    data_dir = dbt.config.meta_get("data_dir")
    is_empty_run = not dbt.ref("raw_llm__build").fetchall()
    home = dbt.this.database, dbt.this.schema, "raw_llm__"
    files = load(session, data_dir, *home, is_empty_run)
    # close_month looks there for files that have changed since.
    folder = Path(data_dir).expanduser().resolve().as_posix()
    return files.append_column("data_dir", pa.repeat(folder, len(files)))
