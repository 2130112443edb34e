"""What a span stands for: a request to a model, an agent that sums such requests, or neither."""

import re
from functools import lru_cache

from llm_ledger.ingest.logs.fields import Call, text, warn
from llm_ledger.ingest.logs.spans.calls import AGENT, MODEL
from llm_ledger.ingest.logs.spans.traces import Span
from llm_ledger.ingest.logs.usage.count_names import PATTERNS

KINDS = (
    *("gen_ai.operation.name", "openinference.span.kind", "llm.request.type", "ai.operationId"),
    "langfuse.observation.type",
)
_MODEL_KIND = re.compile(
    r"chat|a?(?:text_)?completion|generate_content|a?embeddings?|a?responses?|llm|generation"
    r"|ai\.\w+\.do\w+|claude_code\.llm_request"
)
_AGENT_KIND = re.compile(r"\w*(?:agent|workflow|chain|tool|task)\w*|ai\.\w+")


def kind_of(span: Span) -> str:
    return (text(span.attributes, *KINDS) or span.name).lower().partition(" ")[0]


@lru_cache(maxsize=4096)
def role_of(kind: str, is_billed: bool, has_model: bool) -> str | None:
    if _MODEL_KIND.fullmatch(kind):
        return MODEL if is_billed or has_model else None
    if not is_billed:
        return None
    return AGENT if _AGENT_KIND.fullmatch(kind) or not has_model else MODEL


def warn_of_half_counts(row: Call, kind: str) -> None:
    """A failed request or an embedding need have no output."""
    tokens_in, tokens_out = row.get("input_tokens"), row.get("output_tokens")
    if tokens_out and tokens_in is None:
        warn(row, "assumed_usage", "a span has output and no count of input, which is not priced")
    elif tokens_in and tokens_out is None and row["status"] == "ok" and _writes(kind, row["model"]):
        warn(row, "assumed_usage", "a span has input and no count of output, which is not priced")


def _writes(kind: str, model: str | None) -> bool:
    return not re.search(PATTERNS["no_output"], f"{kind}/{model}".lower())
