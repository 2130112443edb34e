"""The index's notice that the pages are old. A build puts it up, and new pages end it."""

import re
from pathlib import Path

from duckdb import DuckDBPyConnection

from llm_ledger.pages import folder
from llm_ledger.pages.books import read_errors
from llm_ledger.pages.parquet import copy_marts
from llm_ledger.pages.templating import render
from llm_ledger.pages.wording import Wording

SLOT = re.compile(rb"(?<=<!--notice-->).*(?=<!--/notice-->)", re.DOTALL)


def are_pages_current(output: Path) -> bool:
    index = output / "reports" / folder.INDEX
    notice = SLOT.search(index.read_bytes()) if index.is_file() else None
    return notice is not None and not notice[0].strip()


def mark_pages_old(connection: DuckDBPyConnection, output: Path, language: str) -> list[str]:
    """Say why in the index, and copy `rpt_llm__data_issues`, which the connection must offer."""
    written = copy_marts(connection, ["rpt_llm__data_issues"], output)
    say = Wording.load(language)
    index = output / "reports" / folder.INDEX
    page = index.read_bytes() if index.is_file() else b""
    if not SLOT.search(page):
        page = render("index", say, months=[], weeks=[], warnings=[])
    notice = render("notice", say, errors=read_errors(connection), has_pages=b"<table>" in page)
    folder.write(index, SLOT.sub(lambda _: notice, page))
    return [*written, f"reports/{folder.INDEX}"]
