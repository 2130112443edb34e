"""`claude_code/`: Claude Code's transcripts, in `~/.claude` or its `projects` as it is."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, TypedDict

import msgspec
import pyarrow as pa

from llm_ledger.ingest.formats.records import RowProblem, json_records
from llm_ledger.ingest.logs.fields import BadField, Call, Record, amount, part, text, utc_time
from llm_ledger.ingest.logs.responses.bodies import body_call, warn_of_half_usage
from llm_ledger.ingest.logs.responses.events import MOST_OUTPUT_AT_START
from llm_ledger.ingest.logs.rows import Foreign, read_calls
from llm_ledger.ingest.logs.transcripts.calls import LINES, calls_among
from llm_ledger.ingest.logs.transcripts.side_files import side_file
from llm_ledger.ingest.logs.usage.unread import unread_count
from llm_ledger.ingest.reader import Notice, Reader, Unreadable

_KIND = "a Claude Code transcript"
# Records that name no session.
_TYPES = ("summary", "file-history-snapshot", "progress", "attachment", "queue-operation")
# Where other coding agents keep their messages and counts.
_OTHER_AGENTS = frozenset({"payload", "providerData", "tokens", "usageMetadata", "response"})
_BROKEN = "a line is not valid JSON, or is cut short"

# Only these fields are decoded, so the text is never held in memory.
_Block = TypedDict("_Block", {"trigger": Any, "from": Any}, total=False)


class _Message(TypedDict, total=False):
    id: Any
    model: Any
    usage: Any
    stop_reason: Any
    stop_details: Any
    content: list[_Block | str] | str | None


class _AgentResult(TypedDict, total=False):
    agentId: Any
    usage: Any


class _Line(TypedDict, total=False):
    type: Any
    timestamp: Any
    sessionId: Any
    agentId: Any
    requestId: Any
    isSidechain: Any
    version: Any
    cwd: Any
    costUSD: Any
    message: _Message | str | None
    data: Any
    toolUseResult: _AgentResult | list[msgspec.Raw] | str | float | bool | None
    usage: Any
    display: msgspec.Raw
    payload: msgspec.Raw
    providerData: msgspec.Raw
    tokens: msgspec.Raw
    usageMetadata: msgspec.Raw
    response: msgspec.Raw


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    own, unknown, broken = 0, 0, 0

    def whole_lines() -> Iterator[tuple[int, Any]]:
        nonlocal own, unknown, broken
        asked_at = None
        for position, (number, line) in enumerate(json_records(path, _Line)):
            if isinstance(line, RowProblem):
                # A session that was killed, or is still running, ends in half a line.
                if "not valid JSON" in line.detail:
                    broken += 1
                else:
                    yield number, line
                continue
            if line.get("type") == "user":
                asked_at = text(line, "timestamp")
            # Records that have lost their line ends share a number.
            line |= {"position": position, "asked_at": asked_at, "is_own": _is_own(line)}
            own += line["is_own"]
            unknown += not line["is_own"]
            yield number, line

    yield from read_calls(whole_lines(), _calls, _KIND, LINES)
    if unknown and not own:
        raise Unreadable(f"it is not {_KIND} (no record of it is Claude Code's): move it")
    if not own and broken > (1 if ".jsonl" in path.suffixes else 0):
        raise Unreadable(f"it is not {_KIND}, which has JSON on each line")
    if broken:
        yield Notice("skipped_row", _BROKEN, broken)


def _is_own(line: Record) -> bool:
    """New types of record keep coming, so any that names its session as Claude Code does is."""
    kind = line.get("type")
    if not _OTHER_AGENTS.isdisjoint(line):
        return False
    if kind in ("user", "assistant"):
        return "message" in line or "toolUseResult" in line or "sessionId" in line
    if kind is None or kind == "message":
        is_history = "display" in line and "timestamp" in line  # of prompts, in `history.jsonl`
        return is_history or "input_tokens" in part(part(line, "message"), "usage")
    return "sessionId" in line or "agentId" in line or kind in _TYPES


def _calls(line: Record) -> list[Call | Notice]:
    if not line["is_own"]:
        if "type" not in line:
            raise Foreign("it lacks `type`")
        if "usage" in part(line, "message") or not _OTHER_AGENTS.isdisjoint(line):
            raise Foreign("it is another agent's record")
    if part(line, "usage") and "usage" not in part(line, "message"):
        return [Notice("assumed_usage", unread_count("usage"))]
    if nested := part(part(line, "data"), "message"):  # a subagent's line, inside a progress line
        line = {**line, **nested, "agentId": line["data"].get("agentId")}
    message = part(line, "message")
    if "usage" not in message and line.get("type") != "assistant":
        result = part(line, "toolUseResult")
        agent = text(result, "agentId")
        return [{"awaited_agent": agent}] if agent and result.get("usage") else []
    if message.get("model") == "<synthetic>":  # an error or a notice that no model wrote
        return []
    if not line.get("timestamp"):
        raise BadField("timestamp: is empty")
    call = body_call({**message, "type": "message"}) | utc_time(line, "timestamp")
    warn_of_half_usage(call, message)
    request = text(line, "requestId")
    if not call["request_id"]:
        call |= {"request_id": request, "is_logger_id": True}
    if not (line.get("isSidechain") or line.get("agentId")):  # a replay there has a new one
        call["http_request"] = request
    call["stop_reason"] = text(message, "stop_reason")
    call["is_early"] = (call.get("output_tokens") or 0) <= MOST_OUTPUT_AT_START
    call["awaits_stop"] = message.get("stop_reason", "") is None
    call["always_logs_stop"] = _always_logs_stop(text(line, "version") or "")
    call["asked_at"] = line["asked_at"]
    call["position"] = line["position"]
    call["session_id"] = text(line, "sessionId")
    call["agent_id"] = text(line, "agentId")
    call["feature"] = _project(text(line, "cwd") or "")
    call["logged_cost"] = amount(line, "costUSD")
    return [call]


@lru_cache(maxsize=256)
def _always_logs_stop(version: str) -> bool:
    """Before 2.1, a line could have the last count of output and still no stop reason."""
    return tuple(map(int, re.findall(r"\d{1,4}", version)[:2])) >= (2, 1)


@lru_cache(maxsize=256)
def _project(folder: str) -> str | None:
    """The folder's name. A work tree belongs to the project that holds it."""
    project = folder.replace("\\", "/").partition("/.claude/worktrees/")[0]
    return project.rstrip("/").rpartition("/")[2] or None


READER = Reader("calls", read, calls_among, side_file=side_file)
