"""Carries out a request of an operation, on the operation's own connection."""

import json

import duckdb
import msgspec

from llm_ledger.close.archive import HEADER, Damaged, read_seals
from llm_ledger.close.freshness import unchanged_seals
from llm_ledger.close.requests import CheckFiles, LastClose, Refusal, Reopen, Write
from llm_ledger.close.writing import reopen, write


def answer(session: duckdb.DuckDBPyConnection, text: str) -> str:
    """JSON, with an `answer` or a `refusal`."""
    request = msgspec.json.decode(text, type=LastClose | CheckFiles | Write | Reopen)
    try:
        if isinstance(request, CheckFiles):
            return json.dumps({"answer": unchanged_seals(session, request)})
        if isinstance(request, Write):
            return json.dumps({"answer": write(session, request)})
        if isinstance(request, Reopen):
            return json.dumps({"answer": reopen(session, request)})
        return json.dumps({"answer": _last_close(request)})
    except Damaged as damage:
        return json.dumps({"refusal": f"{request.closed_dir}/{damage}"})
    except (Refusal, OSError, duckdb.IOException) as error:
        return json.dumps({"refusal": str(error)})


def _last_close(request: LastClose) -> dict[str, object] | None:
    seals = read_seals(request.folder)
    if not seals:
        return None
    name = max(seals)
    try:
        first_month = json.loads((request.folder / name / HEADER).read_bytes())["first_month"]
    except (OSError, ValueError, LookupError) as error:
        raise Damaged(f"{name}/{HEADER}", "It cannot be read. Restore it from a backup.") from error
    return {"first_month": first_month, "last_month": name, "seal": seals[name]}
