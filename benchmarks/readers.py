"""Time each call-log reader on made-up logs, and print a Markdown table.

    python benchmarks/readers.py --calls 50000 [source ...]

Each source is loaded as a build loads it, in a process of its own and with an empty cache.
"""

import argparse
import csv
import json
import random
import resource
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from llm_ledger.ingest.folder import load

Record = dict[str, Any]
MODEL = "claude-sonnet-5"
CALLS_A_FILE = 50_000


class Call(NamedTuple):
    id: str
    at: datetime
    fresh: int
    cached: int
    output: int
    user: str
    prompt: str
    answer: str

    @property
    def messages(self) -> list[Record]:
        return [{"role": "user", "content": self.prompt}]

    @property
    def body(self) -> Record:
        usage = {
            "input_tokens": self.fresh,
            "cache_read_input_tokens": self.cached,
            "cache_creation_input_tokens": 0,
            "cache_creation": {"ephemeral_5m_input_tokens": 0, "ephemeral_1h_input_tokens": 0},
            "output_tokens": self.output,
            "service_tier": "standard",
        }
        content = [{"type": "text", "text": self.answer}]
        return {
            "id": self.id,
            "type": "message",
            "model": MODEL,
            "content": content,
            "usage": usage,
        }


def made_up_calls(count: int, seed: int, prompt: str, answer: str) -> Iterator[Call]:
    draw = random.Random(seed).randrange
    for number in range(count):
        at = datetime(2026, 8, 1, tzinfo=UTC) + timedelta(seconds=draw(30 * 86400))
        tokens = draw(1, 2000), draw(20_000), draw(1, 800)
        yield Call(f"msg_{seed}{number:023x}", at, *tokens, f"u{draw(500)}", prompt, answer)


def responses(call: Call) -> list[Record]:
    return [{"ts": call.at.isoformat(), "user_id": call.user, "response": call.body}]


def litellm(call: Call) -> list[Record]:
    counts = {"prompt_tokens": call.fresh + call.cached, "completion_tokens": call.output}
    usage = {**counts, "prompt_tokens_details": {"cached_tokens": call.cached}}
    return [
        {
            "id": call.id,
            "call_type": "acompletion",
            "startTime": call.at.timestamp(),
            "model": MODEL,
            "custom_llm_provider": "anthropic",
            **counts,
            "response_cost": call.output / 1e5,
            "status": "success",
            "cache_hit": False,
            "end_user": call.user,
            "request_tags": ["feature:answers"],
            "metadata": {"user_api_key_team_alias": "search", "usage_object": usage},
            "messages": call.messages,
            "response": {"choices": [{"message": {"content": call.answer}}]},
        }
    ]


def otel(call: Call) -> list[Record]:
    def span(span_id: str, parent: str, attributes: Record) -> Record:
        return {
            "traceId": call.id[4:].zfill(32),
            "spanId": span_id,
            "parentSpanId": parent,
            "startTimeUnixNano": f"{call.at.timestamp():.0f}000000000",
            "attributes": [
                {
                    "key": key,
                    "value": {"intValue" if type(value) is int else "stringValue": f"{value}"},
                }
                for key, value in attributes.items()
            ],
        }

    usage = {
        "gen_ai.request.model": MODEL,
        "gen_ai.usage.input_tokens": call.fresh + call.cached,
        "gen_ai.usage.output_tokens": call.output,
    }
    agent = {"gen_ai.operation.name": "invoke_agent", "user.id": call.user, **usage}
    chat = usage | {
        "gen_ai.operation.name": "chat",
        "gen_ai.response.id": call.id,
        "gen_ai.usage.cache_read.input_tokens": call.cached,
        "gen_ai.input.messages": call.prompt,
        "gen_ai.output.messages": call.answer,
    }
    spans = [span("0a", "", agent), span("0b", "0a", chat)]
    return [{"resourceSpans": [{"scopeSpans": [{"spans": [one]}]}]} for one in spans]


def langfuse(call: Call) -> list[Record]:
    shared = {"trace_id": call.id, "start_time": f"{call.at:%Y-%m-%d %H:%M:%S.%f}"}
    generation = {
        "id": call.id,
        "type": "GENERATION",
        "parent_observation_id": "root",
        "provided_model_name": MODEL,
        "usage_details": {
            "input": call.fresh,
            "input_cached_tokens": call.cached,
            "output": call.output,
            "total": call.fresh + call.cached + call.output,
        },
        "total_cost": call.output / 1e5,
        "input": call.prompt,
        "output": call.answer,
    }
    return [{"id": "root", "type": "SPAN", "user_id": call.user, **shared}, generation | shared]


def openrouter(call: Call) -> list[Record]:
    return [
        {
            "generation_id": call.id,
            "created_at": f"{call.at:%Y-%m-%d %H:%M:%S}.000",
            "cost_total": f"{call.output / 1e5:.6f}",
            "byok_usage_inference": 0,
            "tokens_prompt": call.fresh + call.cached,
            "tokens_completion": call.output,
            "tokens_reasoning": 0,
            "tokens_cached": call.cached,
            "model_permaslug": MODEL,
            "user": call.user,
        }
    ]


def claude_code(call: Call) -> list[Record]:
    shared = {"timestamp": call.at.isoformat(), "sessionId": call.user, "cwd": "/code/shop"}
    return [
        {"type": "user", "message": call.messages[0], **shared},
        {"type": "assistant", "message": call._replace(output=1, answer="").body, **shared},
        {"type": "assistant", "message": call.body, **shared},
    ]


def bedrock(call: Call) -> list[Record]:
    return [
        {
            "schemaType": "ModelInvocationLog",
            "timestamp": call.at.isoformat(),
            "modelId": MODEL,
            "requestMetadata": {"user_id": call.user},
            "input": {"inputBodyJson": {"messages": call.messages}, "inputTokenCount": call.fresh},
            "output": {"outputBodyJson": call.body, "outputTokenCount": call.output},
        }
    ]


SOURCES: dict[str, Callable[[Call], list[Record]]] = {
    source.__name__: source
    for source in (responses, litellm, otel, langfuse, openrouter, claude_code, bedrock)
}


def write(stem: Path, records: Iterable[Record], as_csv: bool) -> Path:
    path = stem.with_suffix(".csv" if as_csv else ".jsonl")
    with path.open("w", encoding="utf-8", newline="") as file:
        if as_csv:
            rows = list(records)
            writer = csv.DictWriter(file, dict.fromkeys(name for row in rows for name in row))
            writer.writeheader()
            for row in rows:
                writer.writerow(
                    {k: json.dumps(v) if isinstance(v, dict | list) else v for k, v in row.items()}
                )
        else:
            file.writelines(json.dumps(record) + "\n" for record in records)
    return path


def write_logs(folder: Path, source: str, count: int) -> None:
    """A prompt is 2,000 characters and an answer 1,000, with quotes and line breaks to escape."""
    sentence = 'The ledger says "paid", and the bill agrees with it to the last cent, in full.\n'
    calls = made_up_calls(count, 0, (sentence * 26)[:2000], (sentence * 13)[:1000])
    folder.mkdir()
    for start in range(0, count, CALLS_A_FILE):
        records = (row for call in islice(calls, CALLS_A_FILE) for row in SOURCES[source](call))
        write(folder / str(start), records, as_csv=source == "openrouter")


def measure(data: Path, count: int) -> tuple[float, float]:
    """CPU seconds, workers included, and the peak megabytes of the largest process."""

    def usage() -> tuple[float, float]:
        both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
        peak = max(used.ru_maxrss for used in both) / (2**20 if sys.platform == "darwin" else 2**10)
        return sum(used.ru_utime + used.ru_stime for used in both), peak

    with duckdb.connect(data.parent / "ledger.duckdb") as session:
        before, _ = usage()
        load(session, str(data), "ledger", "main", "raw_")
        after, peak = usage()
        found = session.execute("select count(*), count(problem) from raw_calls").fetchone()
    if found != (count, 0):
        raise RuntimeError(f"expected {count} calls and no problem, found {found}")
    return after - before, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=1000)
    parser.add_argument("sources", nargs="*", default=list(SOURCES), help=", ".join(SOURCES))
    arguments = parser.parse_args()
    print("| source | calls | MB of logs | CPU seconds | µs a call | peak MB |")
    print("|---|--:|--:|--:|--:|--:|")
    for source in arguments.sources:
        with tempfile.TemporaryDirectory() as folder:
            data, count = Path(folder) / "data", arguments.calls
            data.mkdir()
            write_logs(data / source, source, count)
            size = sum(path.stat().st_size for path in (data / source).iterdir()) / 1e6
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                seconds, peak = process.submit(measure, data, count).result()
        cells = f"{size:,.1f} | {seconds:.2f} | {seconds / count * 1e6:.0f} | {peak:,.0f}"
        print(f"| {source} | {count:,} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
