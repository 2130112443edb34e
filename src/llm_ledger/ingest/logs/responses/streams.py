"""The events of a streamed response, put back together as one body."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from llm_ledger.ingest.formats.records import RowProblem
from llm_ledger.ingest.logs.fields import NOTHING, Record, part, parts, text
from llm_ledger.ingest.logs.responses.bodies import body_id
from llm_ledger.ingest.logs.responses.events import (
    USAGES,
    carried,
    ends,
    is_event,
    is_under_way,
    news_in,
)
from llm_ledger.ingest.reader import Notice

_OPEN_STREAMS = 1000
_NO_START = Notice(
    "missing_usage", "a stream ends, but its start, with the model, is not in the file"
)
_ONLY_PIECES = Notice("missing_usage", "the file has pieces of a stream's text, and no counts")


class Stream:
    """Counts are running totals, so a later one replaces an earlier one."""

    def __init__(self, number: int = 0, around: Record = NOTHING) -> None:
        self.number, self.around = number, around
        self.body: dict[str, Any] = {}
        self.has_ended = False

    def add(self, event: Record) -> None:
        news = news_in(event, self.body)
        merged = {
            name: {**part(self.body, name), **_given(usage)}
            for name in USAGES
            if (usage := part(news, name))
        }
        if candidates := parts(news, "candidates"):  # any chunk may have the searches or an image
            self.body.setdefault("candidates", []).extend(candidates)
        self.body |= _given({name: news[name] for name in news if name != "candidates"}) | merged
        self.has_ended = self.has_ended or ends(event, news)

    def is_followed_by(self, event: Record) -> bool:
        """Whether the event is of the next response, though it has this one's id or none."""
        if event.get("type") == "message_start":
            return True
        if part(event, "usageMetadata", "usage_metadata") or parts(event, "candidates"):
            sizes = _prompt_size(self.body), _prompt_size(event)
            is_named = "responseId" in self.body or "response_id" in self.body
            if self.has_ended:  # only a last count can follow the end
                return bool(parts(event, "candidates")) or not is_named
            return not is_named and all(sizes) and sizes[0] != sizes[1]
        opens = any(part(choice, "delta").get("role") for choice in parts(event, "choices"))
        opens = opens and not part(event, "usage") and "usage" in self.body
        return self.has_ended and (opens or event.get("type") == "response.created")

    def response(self) -> dict[str, Any]:
        return self.body | {"has_ended": self.has_ended}

    def line(self) -> tuple[int, Record]:
        return self.number, {**self.around, "response": self.response()}


def whole_responses(
    lines: Iterable[tuple[int, Any]], beside: Callable[[Record], Record]
) -> Iterator[tuple[int, Any]]:
    """The lines, with those of one stream made into one. `beside` is a bare event's own fields."""
    streams: dict[tuple[str | None, bool], Stream] = {}
    first_piece, has_response = None, False
    for number, line in lines:
        if isinstance(line, RowProblem):
            yield number, line
            continue
        event = line if is_event(line) else part(line, "response") or line
        is_part = is_event(event) or is_under_way(event)
        is_nameless = is_part and is_event(event) and not carried(event) and "object" not in event
        has_response = has_response or not is_nameless
        if not (is_part or streams):
            yield number, line
            continue
        # Anthropic's events name no message, and Gemini's older chunks no response.
        is_gemini = "candidates" in event or bool(part(event, "usageMetadata", "usage_metadata"))
        is_anthropic = event.get("type") == "message_start"
        name = text(line, "request_id", "key") or (
            None if is_anthropic else body_id(carried(event) or event)
        )
        key = name, is_gemini
        if key in streams and streams[key].is_followed_by(event):
            yield streams.pop(key).line()
        if key not in streams:
            if not is_part:
                yield number, line
                continue
            if is_nameless:  # most such are pieces of text
                if part(event, "usage"):
                    has_response = True
                    yield number, _NO_START
                first_piece = first_piece or number
                continue
            streams[key] = Stream(number, beside(line) if event is line else line)
        elif not (is_part or is_gemini or (name and not streams[key].has_ended)):
            yield number, line
            continue
        streams[key].add(event)
        if len(streams) > _OPEN_STREAMS:
            yield streams.pop(next(iter(streams))).line()
    yield from (stream.line() for stream in streams.values())
    if first_piece and not has_response:
        yield first_piece, _ONLY_PIECES


def joined(events: Iterable[Record]) -> dict[str, Any]:
    stream = Stream()
    for event in events:
        stream.add(event)
    return stream.response() if stream.body else {}


def _prompt_size(body: Record) -> object:
    usage = part(body, *USAGES)
    return usage.get("promptTokenCount") or usage.get("prompt_token_count")


def _given(record: Record) -> dict[str, Any]:
    return {name: value for name, value in record.items() if value}
