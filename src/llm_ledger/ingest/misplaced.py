"""Which folder a file belongs in, found by giving its head to the other folders' readers."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

import pyarrow as pa

from llm_ledger.ingest.formats.streams import open_bytes
from llm_ledger.ingest.reader import Notice, Unreadable
from llm_ledger.ingest.walk import Source, folders, reader_of

# A JSON document, a workbook or a zip cannot be cut, so a file up to this size is tried whole.
_WHOLE_BYTES = 2 * 2**20
_HEAD_BYTES = 2**18
_MOST_BATCHES = 3
_ROWS_LOOKED_AT = 2_000
# What a build may spend on trials, each of which costs at least as much as reading a head.
_ALL_TRIALS_BYTES = 16 * 2**20
# These take any table with a few columns, so a tool's own folder is named before them.
_GENERIC = ("calls", "responses", "bills", "costs", "outcomes")
# One column more or less makes a bill of a cost.
_ALIKE = {"bills", "costs"}
# Fields that only one tool writes together.
_MARKS = {
    "litellm": (rb"call_?type", rb"start_?time", rb"custom_llm_provider"),
    "openrouter": (rb"generation_id", rb"model_permaslug", rb"cost_total"),
    "langfuse": (rb"parent_?observation_?id", rb"usage_?details"),
    "bedrock": (rb"modelinvocationlog",),
}
_COUNTS_TOKENS = re.compile(rb'(?:input|prompt)_?tokens?(?:count)?"\s*:\s*[1-9]|usage_?details"')
_FIRST_CLAUSE = re.compile(r"(?:\([^)]*\)|(?![:.] ).)*", re.DOTALL)


class Advisor:
    """Finds the folders of files that failed. Files that start alike share one trial."""

    def __init__(self) -> None:
        self._found: dict[object, list[str]] = {}
        self._bytes_left = _ALL_TRIALS_BYTES

    def advice(self, source: Source, problem: str) -> str | None:
        """The problem with the right folder as its way out, if a folder takes the file."""
        likeness = source.path.suffix, _first_names(source.path)
        if likeness not in self._found and self._bytes_left > 0:
            self._bytes_left -= min(max(source.size_bytes, _HEAD_BYTES), _WHOLE_BYTES)
            self._found[likeness] = _takers(source, folders())
        takers = self._found.get(likeness)
        # If its own reader takes the head, the fault lies further on.
        return _move_it(source, problem, takers) if takers and source.folder not in takers else None


def refuse_if_anothers(source: Source) -> None:
    """For a file in which its reader found no call, and nothing to warn of."""
    if _COUNTS_TOKENS.search(_start(source.path).lower()):
        others = [name for name in folders() if name != source.folder]
        if takers := _takers(source, others):
            problem = "none of its records is of this folder's kind"
            raise Unreadable(_move_it(source, problem, takers))


def half_read(source: Source) -> list[Notice]:
    """A warning for a tool's log that a generic reader took, which knows none of its traps."""
    if source.folder not in ("calls", "responses"):
        return []
    start = _start(source.path).lower()
    marked = [name for name, marks in _MARKS.items() if all(re.search(m, start) for m in marks)]
    problem = "some of its costs, cache hits or tags may go unread here"
    takers = _takers(source, marked) if marked else []
    return [Notice("assumed_usage", _move_it(source, problem, takers))] if takers else []


def _move_it(source: Source, problem: str, takers: list[str]) -> str:
    best = [name for name in takers if name not in _GENERIC] or takers
    places = " or ".join(f"{name}/" for name in best)
    if {source.folder, *takers} <= _ALIKE:
        return f"{problem}. As it stands, it has the format of {places}"
    cause = _FIRST_CLAUSE.findall(problem)[0]
    return f"{cause}. It has the format of {places}: move it there"


def _start(path: Path, size: int = 2**13) -> bytes:
    with suppress(Unreadable, OSError), open_bytes(path) as stream:
        return stream.read(size)
    return b""


def _first_names(path: Path) -> object:
    """A JSON file's first keys, or a table's header. Binary files go by place and name."""
    start = _start(path)
    if b"\0" in start:
        return path.parent, re.sub(r"[0-9a-f-]{8,}|[0-9]", "", path.name)
    return tuple(re.findall(rb'"(\w+)"\s*:', start)[:6]) or start.partition(b"\n")[0]


def _takers(source: Source, among: Iterable[str]) -> list[str]:
    with _head(source) as path:
        return [name for name in among if path and _takes(name, path)]


@contextmanager
def _head(source: Source) -> Iterator[Path | None]:
    """A file that is quick to read, and starts as the source does."""
    start = _start(source.path, _WHOLE_BYTES)
    if len(start) < _WHOLE_BYTES or start.startswith(b"PAR1"):
        yield source.path
    elif start.startswith(b"PK"):
        yield None
    else:
        with tempfile.TemporaryDirectory() as folder:
            head = Path(folder, source.path.name)
            head.write_bytes(start[: start.find(b"\n", _HEAD_BYTES)])
            yield head


def _takes(folder: str, path: Path) -> bool:
    """Whether the folder's reader finds a sound row early. Any failure means that it does not."""
    reader = reader_of(folder)
    with suppress(Exception):
        batches = (item for item in reader.read(path) if isinstance(item, pa.RecordBatch))
        # A reader may refuse a file only at its end, so the batches are all read first.
        first = list(islice(batches, _MOST_BATCHES))
        return any(_has_sound_row(rows.slice(0, _ROWS_LOOKED_AT), reader.shape) for rows in first)
    return False


def _has_sound_row(rows: pa.RecordBatch, shape: str) -> bool:
    # Readers of spans keep rows that are no calls, and make one of almost any record.
    needed = ("logged_at", "model") if shape == "calls" else ()
    kept = rows.select([name for name in ("problem", *needed) if name in rows.schema.names])
    return (len(rows) > 0 and not (needed or kept.num_columns)) or any(
        not row.get("problem") and all(map(row.get, needed)) for row in kept.to_pylist()
    )
