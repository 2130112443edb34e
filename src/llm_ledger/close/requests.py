"""What the operations close_month and reopen_month ask of Python on DuckDB."""

from pathlib import Path
from typing import Any

import msgspec

from llm_ledger.ingest.sql import identifier


class Refusal(Exception):
    """Why the request is not carried out, and what to do."""


class Request(msgspec.Struct, tag_field="kind"):
    closed_dir: str
    is_sample: bool
    # Each model's database, schema and alias.
    models: dict[str, tuple[str, str, str]]

    @property
    def folder(self) -> Path:
        return Path(self.closed_dir).expanduser().absolute()

    def relation(self, model: str) -> str:
        return ".".join(map(identifier, self.models[model]))

    @property
    def home(self) -> tuple[str, str]:
        """The database and the schema in which the archive is published."""
        return self.models["raw_llm__closes"][:2]


class LastClose(Request, tag="last_close"):
    pass


class CheckFiles(Request, tag="check_files"):
    pass


class Pages(msgspec.Struct):
    """The settings of the model that writes the pages."""

    output_dir: str
    language: str
    expense: str
    clearing: str


class Write(Request, tag="write"):
    header: dict[str, Any]
    # A query for each file, by its name.
    tables: dict[str, str]
    rows: dict[str, str]
    seeds: dict[str, str]
    pages: Pages | None


class Reopen(Request, tag="reopen"):
    name: str
    reopened_at: str
    reason: str | None
    is_forced: bool
