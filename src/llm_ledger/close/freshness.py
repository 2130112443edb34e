"""Whether the files on disk are still those that the last build read."""

import re
from pathlib import Path

import duckdb

from llm_ledger.close.archive import read_seals
from llm_ledger.close.publish import archive_name
from llm_ledger.close.requests import Refusal, Request
from llm_ledger.ingest.cache.index import content_digest
from llm_ledger.ingest.walk import walk

_AGAIN = "Build again, then close with the same --vars."
_MOST_NAMED = 20
# File times tick as slowly as this.
_TICK_NS = 2 * 10**9


def unchanged_seals(session: duckdb.DuckDBPyConnection, request: Request) -> dict[str, str]:
    """The closes on disk, if they and the inputs are those of the last build."""
    seals = read_seals(request.folder)
    try:
        seen = session.execute(
            f"select closed_in, seal from {archive_name(*request.home, 'seals')}"
            " where is_sample = ?",
            [request.is_sample],
        ).fetchall()
    except duckdb.CatalogException:
        raise Refusal(
            f"the Python package llm-ledger was not installed for the last build. {_AGAIN}"
        ) from None
    if dict(seen) != seals:
        raise Refusal(f"{request.closed_dir} has changed since the last build. {_AGAIN}")
    if changed := changed_inputs(session, request):
        raise Refusal(f"these files have changed since the last build. {_AGAIN}{changed}")
    return seals


def changed_inputs(session: duckdb.DuckDBPyConnection, request: Request) -> str:
    """A list, for a message, of the inputs that have come, gone or changed. Empty if none has."""
    if "raw_llm__files" not in request.models:
        return ""
    files = request.relation("raw_llm__files")
    [(started_ns,)] = session.sql(
        f"select epoch_ns(started_at) from {request.relation('raw_llm__build')}"
    ).fetchall()
    built = dict(
        session.sql(
            f"select source_file, digest from {files} where size_bytes is not null"
        ).fetchall()
    )
    present = {
        source.name: source
        for (data_dir,) in session.sql(f"select distinct data_dir from {files}").fetchall()
        for source in walk(Path(data_dir))
        if not source.passed_over
    }
    changed = built.keys() ^ present.keys()
    for name in built.keys() & present.keys():
        # A signature ends with the file's two times.
        is_touched = max(present[name].signature[-2:], default=0) > started_ns - _TICK_NS
        if is_touched and content_digest(present[name]) != built[name]:
            changed.add(name)
    names = [re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", name) for name in sorted(changed)]
    listed = names[:_MOST_NAMED] + ["..."] * (len(names) > _MOST_NAMED)
    return "".join(f"\n  - {name}" for name in listed)
