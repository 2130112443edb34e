"""Which spans of a trace are calls: parents repeat their children, perhaps in another file."""

from importlib.resources import files
from typing import cast

import duckdb
import pyarrow as pa

from llm_ledger.shapes import CALLS

# A span's `role`. One with none is there for its place in the tree, and for its tags.
MODEL, AGENT = "model", "agent"
# The `span_id` of a row that stands for its whole trace, above the spans.
TRACE_ROW = "trace"

SPANS = pa.schema(
    [
        *CALLS,
        *((name, pa.string()) for name in ("trace_id", "span_id", "parent_id", "role")),
        ("fallback_id", pa.string()),  # the request_id of a call whose response id is not known
        ("default_feature", pa.string()),  # the agent or trace, for want of a feature tag
        ("service", pa.string()),  # for want of those too
        ("updated_at", pa.string()),  # orders the versions of one span
    ]
)


def calls_among(spans: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    sql = files("llm_ledger.usage").joinpath("spans.sql").read_text("utf-8")
    return cast(duckdb.DuckDBPyRelation, spans.query("logged_spans", sql))
