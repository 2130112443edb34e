"""Which spans of a trace are calls: parents repeat their children, perhaps in another file."""

import duckdb
import pyarrow as pa

from llm_ledger.ingest.logs.fields import NOTHING, Call
from llm_ledger.ingest.logs.litellm.rereads import REREAD_FIELDS, once_each
from llm_ledger.ingest.privacy import without_secrets
from llm_ledger.ingest.queries import queried
from llm_ledger.schema import CALLS

# A span's `role`. One with none is there for its place in the tree, and for its tags.
MODEL, AGENT = "model", "agent"
STEP = "step"  # a model span, unless the one right above it has counts, which then include it
EXTRA = "extra"  # billed beside the span above it, whose counts leave it out
# The `span_id` of a row that stands for its whole trace, above the spans.
TRACE_ROW = "trace"

_FINDING = pa.struct([("kind", pa.string()), ("detail", pa.string()), ("is_unread", pa.bool_())])
SPANS = pa.schema(
    [
        *CALLS,
        *REREAD_FIELDS,
        *((name, pa.string()) for name in ("trace_id", "span_id", "parent_id", "role")),
        ("fallback_id", pa.string()),  # the request_id of a call whose response id is not known
        ("default_feature", pa.string()),  # the agent or trace, for want of a feature tag
        ("service", pa.string()),  # for want of those too
        ("updated_at", pa.string()),  # orders the versions of one span
        ("findings", pa.list_(_FINDING)),
    ]
)


def in_tree(span: Call) -> Call:
    """A span with its extra calls below it, and with its notices held back until it is judged.

    Those in `unread` are reported whatever the span is, unless one below it repeats them.
    """
    if "notices" in span or "unread" in span:
        held = [(notice, False) for notice in span.pop("notices", ())]
        held += [(notice, True) for notice in span.get("unread", NOTHING).get("notices", ())]
        span["findings"] = [
            (notice.kind, without_secrets(notice.detail), is_unread) for notice, is_unread in held
        ]
    for position, extra in enumerate(span.get("extra_calls") or (), 1):
        extra |= {"role": EXTRA, "parent_id": span["span_id"], "findings": None}
        for name in ("span_id", "fallback_id"):
            extra[name] = span.get(name) and f"{span[name]}#{position}"
        in_tree(extra)
    return span


def calls_among(spans: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    calls = queried(spans, "logged_spans", "logs/spans/calls.sql")
    # `once_each` reads its rows twice, and so would walk the tree twice.
    has_stored = spans.filter("is_read is not null").limit(1).fetchall()
    return once_each(calls) if has_stored else calls
