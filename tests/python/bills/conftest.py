import importlib
from collections import defaultdict
from dataclasses import dataclass

import duckdb
import pyarrow as pa
import pytest

from llm_ledger.ingest.bills.lines import SCHEMA
from llm_ledger.ingest.reader import Notice


@dataclass
class Folder:
    """What a reader makes of a folder's files. All of them are made up."""

    lines: list
    problems: list
    notices: list

    def sums(self, column, *keys):
        totals = defaultdict(int)
        for line in self.lines:
            if line[column] is not None:
                key = tuple(None if line[name] is None else str(line[name]) for name in keys)
                totals[key if len(keys) > 1 else key[0]] += line[column]
        return dict(totals)


@pytest.fixture(scope="session")
def connection():
    return duckdb.connect(config={"threads": 1})


@pytest.fixture
def read(tmp_path, connection):
    def read_folder(folder, files):
        reader = importlib.import_module(f"llm_ledger.ingest.bills.readers.{folder}").READER
        tables, notices = [], []
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
            parts = list(reader.read(path))
            notices += [(name, it.kind, it.detail) for it in parts if isinstance(it, Notice)]
            table = pa.Table.from_batches(
                [it for it in parts if not isinstance(it, Notice)], SCHEMA
            )
            tables.append(table.append_column("source_file", pa.repeat(name, len(table))))
        combined = reader.combine(connection.from_arrow(pa.concat_tables(tables)))
        rows = combined.to_arrow_table().to_pylist()
        notices += [
            (row["source_file"], row["notice_kind"], row["notice_detail"])
            for row in rows
            if row["notice_kind"]
        ]
        return Folder(
            lines=[row for row in rows if not row["problem"] and not row["notice_only"]],
            problems=sorted((row["source_row"], row["problem"]) for row in rows if row["problem"]),
            notices=notices,
        )

    return read_folder
