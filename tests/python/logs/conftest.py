import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest

from llm_ledger.ingest import folder


@dataclass
class Loaded:
    """What a data folder gave: its calls in the order of their rows, and its list of files."""

    calls: list[dict]
    files: list[dict]

    @property
    def findings(self):
        """The kind and the detail of each warning or refusal."""
        return [(row["issue_kind"], row["issue_detail"]) for row in self.files if row["issue_kind"]]

    @property
    def kinds(self):
        return [kind for kind, _ in self.findings]

    def columns(self, *names):
        return [tuple(call[name] for name in names) for call in self.calls]


@pytest.fixture
def load_logs(tmp_path):
    """Loads files by name, into a new folder each time. A list of records is JSON Lines."""

    def load(files):
        root = Path(tempfile.mkdtemp(dir=tmp_path))
        for name, content in files.items():
            path = root / "data" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, list):
                content = "".join(json.dumps(record) + "\n" for record in content)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        with duckdb.connect(root / "books.duckdb") as session:
            listed = folder.load(session, str(root / "data"), "books", "main", "raw_")
            calls = session.sql("from raw_calls order by source_file, source_row, request_id")
            return Loaded(calls.to_arrow_table().to_pylist(), listed.to_pylist())

    return load
