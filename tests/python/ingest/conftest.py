import duckdb
import pytest

from llm_ledger.ingest import parse
from llm_ledger.ingest.cache import merge, store
from llm_ledger.ingest.folder import load


class Folder:
    """A data folder, and a database that reads it."""

    def __init__(self, root):
        # No character of a path may be taken for a pattern, a URL's part or the end of a text.
        self.data = root / """it's [data]? *#%20 "x" """.strip()
        self.data.mkdir()
        database = root / "it's [1] *#%20 ?.duckdb"
        self.cache = database.with_suffix(".duckdb.cache")
        self.session = duckdb.connect(database)
        # No result may depend on the session's zone.
        self.session.execute("set TimeZone = 'Asia/Kolkata'")

    def path(self, name):
        (self.data / name).parent.mkdir(parents=True, exist_ok=True)
        return self.data / name

    def write(self, name, text):
        self.path(name).write_text(text, encoding="utf-8")

    def load(self, **options):
        options = {"data_dir": str(self.data)} | options
        database = self.query("select current_database()")[0][0]
        files = load(self.session, database=database, schema="raw", prefix="r_", **options)
        return files.to_pylist()

    def issues(self):
        return {row["source_file"]: row["issue_detail"] for row in self.load() if row["issue_kind"]}

    def query(self, sql):
        return self.session.execute(sql).fetchall()

    def cached(self, suffix="parquet"):
        return {file.name: file.stat().st_mtime_ns for file in self.cache.rglob(f"*.{suffix}")}


@pytest.fixture(params=["small files", "large files"])
def either_size(request):
    """Small files are packed together, and large ones are not, which must not show."""
    if request.param == "large files":
        request.getfixturevalue("large")


@pytest.fixture
def large(monkeypatch):
    for module in (merge, parse, store):
        monkeypatch.setattr(module, "FEW_ROWS", 1)


@pytest.fixture
def folder(tmp_path):
    folder = Folder(tmp_path)
    yield folder
    folder.session.close()
