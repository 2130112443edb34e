"""The calls among the lines of all transcripts."""

import duckdb
import pyarrow as pa

from llm_ledger.ingest.logs.responses.events import UNFINISHED
from llm_ledger.ingest.queries import queried
from llm_ledger.schema import CALLS

LINES = pa.schema(
    [
        *CALLS,
        ("position", pa.int64()),
        ("agent_id", pa.string()),
        ("awaited_agent", pa.string()),  # on a line that is no call, but a subagent's result
        ("http_request", pa.string()),
        ("asked_at", pa.string()),  # the time of the last user's line before it
        ("stop_reason", pa.string()),
        ("is_early", pa.bool_()),  # its output is as small as at the start of a stream
        ("awaits_stop", pa.bool_()),
        ("always_logs_stop", pa.bool_()),
    ]
)


def calls_among(lines: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    return queried(lines, "transcript_lines", "logs/transcripts/calls.sql", unfinished=UNFINISHED)
