"""`claude_code/`: Claude Code's transcripts, the `projects` folder as it is."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, TypedDict, cast

import duckdb
import msgspec
import pyarrow as pa

from llm_ledger.files.records import RowProblem, json_records
from llm_ledger.readers import Notice, Reader, Unreadable
from llm_ledger.shapes import CALLS
from llm_ledger.usage.bodies import body_call
from llm_ledger.usage.fields import BadField, Call, Record, amount, part, text, utc_time
from llm_ledger.usage.rows import Foreign, read_calls

_SCHEMA = pa.schema(
    [*CALLS, ("position", pa.int64()), ("agent_id", pa.string()), ("awaited_agent", pa.string())]
)
# What Claude Code keeps beside its transcripts.
_NO_TRANSCRIPT = re.compile(
    r"/(?:tool-results|memory|session-memory)/[^/]*$(?<!\.jsonl)|(?:/sessions-index|\.meta)\.json$"
)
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
    cwd: Any
    costUSD: Any
    message: _Message | str | None
    data: Any
    toolUseResult: _AgentResult | list[msgspec.Raw] | str | float | bool | None


def read(path: Path) -> Iterator[pa.RecordBatch | Notice]:
    if _NO_TRANSCRIPT.search(path.as_posix()):
        return
    lines, broken = 0, 0

    def whole_lines() -> Iterator[tuple[int, Any]]:
        nonlocal lines, broken
        for number, line in json_records(path, _Line):
            lines += 1
            # A session that was killed, or is still running, ends in half a line.
            if not isinstance(line, RowProblem):
                line["position"] = lines  # records that have lost their line ends share a number
            elif "not valid JSON" in line.detail:
                broken += 1
                continue
            yield number, line

    yield from read_calls(whole_lines(), _calls, "a Claude Code transcript", _SCHEMA)
    if broken == lines > 0 and ".jsonl" not in path.suffixes:
        raise Unreadable("it is not a Claude Code transcript, which has JSON on each line")
    if broken:
        yield Notice("skipped_row", _BROKEN, broken)


def _calls(line: Record) -> list[Call]:
    if "type" not in line and "message" not in line:
        raise Foreign("it lacks `type` and `message`")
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
    call["request_id"] = call["request_id"] or text(line, "requestId")
    call["position"] = line["position"]
    call["session_id"] = text(line, "sessionId")
    call["agent_id"] = text(line, "agentId")
    call["feature"] = _project(text(line, "cwd") or "")
    call["logged_cost"] = amount(line, "costUSD")
    return [call]


@lru_cache(maxsize=256)
def _project(folder: str) -> str | None:
    """The folder's name. A work tree belongs to the project that holds it."""
    project = folder.replace("\\", "/").partition("/.claude/worktrees/")[0]
    return project.rstrip("/").rpartition("/")[2] or None


def combine(lines: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """A call is written as several lines, and again in a resumed session or a subagent's file."""
    calls = lines.query(
        "transcript_lines",
        """
        with lines as not materialized (
            select *, hash(source_file, source_row, position, request_id, input_tokens) as line
            from transcript_lines
            where awaited_agent is null
        ),
        -- Early lines are snapshots of the stream: they have the start, the last has the counts.
        messages as (
            select
                min(logged_at) as started_at,
                arg_min(line, (
                    -coalesce(input_tokens, 0) - coalesce(output_tokens, 0),
                    agent_id is not null, session_id, source_file, position
                )) as line
            from lines
            group by request_id, case when request_id is null then line end
        ),
        -- The working folder moves about. A session belongs to the one that it began in.
        projects as (
            select session_id, arg_min(feature, (logged_at, feature)) as project
            from lines
            group by session_id
        )
        select lines.* replace (started_at as logged_at, coalesce(project, feature) as feature)
        from lines
        join messages using (line)
        left join projects using (session_id)

        union all by name
        select
            source_file,
            source_row,
            'missing_usage' as notice_kind,
            'a subagent ran, but its transcript is not in the folder' as notice_detail,
            true as notice_only
        from transcript_lines
        where awaited_agent is not null and awaited_agent not in (
            select agent_id from transcript_lines where agent_id is not null
        )
        """,
    )
    return cast(duckdb.DuckDBPyRelation, calls)


READER = Reader("calls", read, combine)
