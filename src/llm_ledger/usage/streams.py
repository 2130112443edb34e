"""The events of a streamed response, put back together as one body."""

from collections.abc import Iterable
from typing import Any

from llm_ledger.usage.fields import Record, part

_EVENT_TYPES = ("message_", "content_block_", "response.", "ping")


def is_event(body: Record) -> bool:
    kind = body.get("type")
    return body.get("object") == "chat.completion.chunk" or (
        isinstance(kind, str) and kind.startswith(_EVENT_TYPES)
    )


def joined(events: Iterable[Record]) -> dict[str, Any]:
    body: dict[str, Any] = {}
    for event in events:
        add_event(body, event)
    return body


def add_event(body: dict[str, Any], event: Record) -> None:
    """Counts are running totals, so a later one replaces an earlier one."""
    if event.get("type") == "message_delta":
        news: Record = {**part(event, "delta"), "usage": event.get("usage")}
    elif is_event(event) and "object" not in event:
        news = part(event, "message", "response")
        if fallback := part(part(event, "content_block"), "to"):
            blocks = [*(body.get("content") or ()), event["content_block"]]
            news = {"model": fallback.get("model"), "content": blocks}
    else:  # a Chat or Gemini chunk is a body; Converse has the usage in its last event's metadata
        news = part(event, "metadata") if "usage" in part(event, "metadata") else event
    usage = {**part(body, "usage"), **_given(part(news, "usage"))}
    body.update(_given(news), usage=usage)


def _given(record: Record) -> dict[str, Any]:
    return {name: value for name, value in record.items() if value}
