"""Adds a close to closed/, or sets the last one aside. Each takes effect by one rename."""

import json
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

import duckdb

from llm_ledger.close.archive import HEADER, INDEX, REOPENED, SEAL, index_lines, read_seals
from llm_ledger.close.checksums import sha256
from llm_ledger.close.freshness import changed_inputs, unchanged_seals
from llm_ledger.close.publish import archive_name
from llm_ledger.close.requests import Pages, Refusal, Reopen, Write
from llm_ledger.ingest.sql import literal
from llm_ledger.pages import offer
from llm_ledger.pages.books import RELATIONS
from llm_ledger.pages.folder import replacing
from llm_ledger.pages.journal import Accounts
from llm_ledger.pages.notice import are_pages_current
from llm_ledger.pages.reports import write_closed_reports

# A build passes over hidden names, so a close that is killed leaves nothing that is read.
_DRAFT = ".draft"


def write(session: duckdb.DuckDBPyConnection, request: Write) -> str:
    """Return where the close now is."""
    name, draft = request.header["last_month"], request.folder / _DRAFT
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        if request.pages:
            _write_pages(session, request, request.pages, draft)
        _write_tables(session, request, draft)
        _write_text(draft / HEADER, json.dumps(request.header, indent=2) + "\n")
        _seal(draft)
        # Parquet logs are read in place, and another database may have closed meanwhile.
        seals = unchanged_seals(session, request)
        # With the index there from the start, a folder that lacks it is known to be damaged.
        _write_index(request.folder, seals)
        # An earlier release wrote in place, and may have left a folder with no seal.
        shutil.rmtree(request.folder / name, ignore_errors=True)
        draft.rename(request.folder / name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    seals[name] = sha256(request.folder / name / SEAL)
    _write_index(request.folder, seals)
    session.execute(
        f"insert into {archive_name(*request.home, 'seals')} values (?, ?, ?, ?)",
        [name, seals[name], str(request.folder), request.is_sample],
    )
    return f"{request.closed_dir}/{name}"


def reopen(session: duckdb.DuckDBPyConnection, request: Reopen) -> str:
    """Return where the close is kept. Until its folder has moved, the months stay closed."""
    if not request.is_forced and (changed := changed_inputs(session, request)):
        raise Refusal(
            "these files have changed since the last build, which therefore cannot tell whether"
            f" the month's logs are still there. Build first.{changed}"
        )
    seals = read_seals(request.folder)
    seal = seals.pop(request.name)
    aside = f"{REOPENED}/{request.name}_{re.sub('[-:]', '', request.reopened_at)}"
    note = {"reopened_at": request.reopened_at, "reason": request.reason}
    session.execute(f"drop table if exists {request.relation('out_llm__build')}")
    _write_text(request.folder / f"{aside}.json", json.dumps(note, indent=2) + "\n")
    _write_index(request.folder, seals)
    (request.folder / request.name).rename(request.folder / aside)
    with suppress(duckdb.CatalogException):  # a database that was never built has seen no close
        session.execute(
            f"delete from {archive_name(*request.home, 'seals')} where seal = ?", [seal]
        )
    return f"{request.closed_dir}/{aside}"


def _write_pages(
    session: duckdb.DuckDBPyConnection, request: Write, pages: Pages, draft: Path
) -> None:
    if not are_pages_current(Path(pages.output_dir)):
        raise Refusal(f"the pages in {pages.output_dir}/reports are missing or old. Build again.")
    marts = {name: session.sql(f"from {request.relation(name)}") for name in RELATIONS}
    months = session.sql(request.tables["months"])
    # As the next build will have them.
    marts["rpt_llm__periods"] = session.sql(f"""
        select periods.* replace (
            coalesce(cast(months.closed_at as date), periods.closed_on) as closed_on,
            coalesce(months.reason, periods.closing_reason) as closing_reason
        )
        from {request.relation("rpt_llm__periods")} as periods
        left join ({request.tables["months"]}) as months
            on periods.period = 'month' and periods.period_start = months.month_start
    """)
    offer(session, marts)
    starts = {start for (start,) in months.select("month_start").fetchall()}
    accounts = Accounts(pages.expense, pages.clearing)
    write_closed_reports(session, draft, pages.language, accounts, starts)


def _write_tables(session: duckdb.DuckDBPyConnection, request: Write, draft: Path) -> None:
    def copy(query: str, name: str, options: str) -> None:
        session.execute(f"copy ({query}\n) to {literal(str(draft / name))} ({options})")

    for name, query in request.tables.items():
        copy(f"from ({query}) order by all", f"{name}.parquet", "format parquet")
    for shape, query in request.rows.items():
        copy(query, shape, "format parquet, compression zstd, file_size_bytes '64MB'")
    (draft / "seeds").mkdir()
    for name, query in request.seeds.items():
        copy(query, f"seeds/{name}.csv", "format csv, header")


def _seal(draft: Path) -> None:
    paths = {
        path.relative_to(draft).as_posix(): path for path in draft.rglob("*") if path.is_file()
    }
    for path in paths.values():
        _flush(path)
    _write_text(draft / SEAL, "".join(f"{sha256(paths[name])}  {name}\n" for name in sorted(paths)))


def _write_index(folder: Path, seals: dict[str, str]) -> None:
    _write_text(folder / INDEX, "".join(f"{line}\n" for line in index_lines(seals)))


def _write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_bytes(text.encode())
        _flush(draft)


def _flush(path: Path) -> None:
    """A power cut must not leave a seal on files that never reached the disk."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())
