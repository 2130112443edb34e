import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from llm_ledger.ingest.formats import json_tables
from llm_ledger.ingest.reader import Notice


@pytest.fixture
def large_file_routes(monkeypatch):
    monkeypatch.setattr(json_tables, "LEAST_FOR_DUCKDB", 0)


@pytest.fixture
def read_file(tmp_path):
    """Gives a reader's rows and notices. The content is text, records, a table or a workbook."""

    def read_file(module, content, name="table"):
        path = tmp_path / name
        if isinstance(content, str):
            path.write_text(content, "utf-8")
        elif isinstance(content, list):
            path.write_text("\n".join(map(json.dumps, content)))
        elif isinstance(content, pa.Table):
            pq.write_table(content, path)
        elif content is not None:
            content.save(path)
        items = list(module.READER.read(path))
        notices = [item for item in items if isinstance(item, Notice)]
        batches = [item for item in items if not isinstance(item, Notice)]
        return [row for batch in batches for row in batch.to_pylist()], notices

    return read_file
