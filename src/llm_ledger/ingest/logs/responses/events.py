"""What one event of a streamed response says, whichever API sent it."""

from llm_ledger.ingest.logs.fields import Record, count, part, parts

UNFINISHED = "a response's last count of output was never logged, so its cost may be too low"
# Anthropic counts the output when a stream starts and when it ends. The first count is this small.
MOST_OUTPUT_AT_START = 64

_EVENT_TYPES = (
    "message_start",
    "message_delta",
    "message_stop",
    "content_block_",
    "response.",
    "ping",
)
_INTERACTION_EVENT_TYPES = ("interaction.", "step.", "content.")
USAGES = ("usage", "usageMetadata", "usage_metadata")
_CHAT_CHUNK = "chat.completion.chunk"


def is_event(body: Record) -> bool:
    """Whether it is only ever a part of a response."""
    kind, interaction_kind = body.get("type"), body.get("event_type")
    return (
        body.get("object") == _CHAT_CHUNK
        or (isinstance(kind, str) and kind.startswith(_EVENT_TYPES))
        or (
            isinstance(interaction_kind, str)
            and interaction_kind.startswith(_INTERACTION_EVENT_TYPES)
            and "usage" not in body
            and "response" not in body
        )
    )


def is_under_way(body: Record) -> bool:
    """Gemini's chunks and the polls of a background response look like whole bodies."""
    if candidates := parts(body, "candidates"):
        return not _has_finish(candidates) and any("content" in each for each in candidates)
    return body.get("status") in ("queued", "in_progress") and "object" in body


def is_unfinished(body: Record) -> bool:
    """Whether its counts are from before its end. With no counts, its usage is missing instead."""
    if not (usage := part(body, *USAGES)):
        return False
    if "has_ended" in body:
        return not body["has_ended"]
    if body.get("stop_reason", "") is None:
        return (count(usage, "output_tokens") or 0) <= MOST_OUTPUT_AT_START
    return is_under_way(body)


def progress(body: Record) -> str | None:
    """How far a Gemini response had come, if it is named. Loggers may drop what shows that."""
    if not (body.get("responseId") or body.get("response_id")):
        return None
    if is_unfinished(body):
        return "unfinished"
    return "ended" if _has_finish(parts(body, "candidates")) else "unknown"


def carried(event: Record) -> Record:
    """The response that an event brings along."""
    return part(event, "message", "response", "interaction")


def news_in(event: Record, body: Record) -> Record:
    if event.get("type") == "message_delta":
        return {**part(event, "delta"), "usage": event.get("usage")}
    if is_event(event) and "object" not in event:
        if fallback := part(part(event, "content_block"), "to"):
            blocks = [*parts(body, "content"), event["content_block"]]
            return {"model": fallback.get("model"), "content": blocks}
        return carried(event)
    # A Chat or Gemini chunk is a body. Converse has the usage in its last event's metadata.
    return part(event, "metadata") if "usage" in part(event, "metadata") else event


def ends(event: Record, news: Record) -> bool:
    if event.get("type") == "message_start":
        return False
    if pieces := parts(news, "candidates", "choices"):
        # Some hosts count in every chunk. Others count once, in a chunk with no text.
        is_count = event.get("object") == _CHAT_CHUNK and bool(part(news, "usage"))
        return _has_finish(pieces) or (is_count and not _has_delta(pieces))
    return bool(part(news, *USAGES)) and not is_under_way(news)


def _has_finish(pieces: list[Record]) -> bool:
    return any(piece.get("finishReason") or piece.get("finish_reason") for piece in pieces)


def _has_delta(choices: list[Record]) -> bool:
    return any(any(part(choice, "delta").values()) for choice in choices)
