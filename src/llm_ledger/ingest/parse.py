"""Running the readers on the files that the cache lacks, on every core if there is much to read."""

import sys
import threading
import time
import traceback
import uuid
from collections.abc import Iterator
from concurrent.futures import as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from llm_ledger.ingest.cache.index import Entry
from llm_ledger.ingest.cache.store import FEW_ROWS
from llm_ledger.ingest.one_file import read_file
from llm_ledger.ingest.privacy import without_secrets
from llm_ledger.ingest.reader import Unreadable
from llm_ledger.ingest.walk import Source, cannot_open, reader_of, signature

PROGRESS_SECONDS = 10.0
# Opening a file and writing its copy costs about as much as parsing this many bytes.
_FILE_WEIGHT = 2**17
LEAST_FOR_WORKERS = 64 * 2**20
_TASK_WEIGHT = 8 * 2**20
_MOST_WORKERS = 4


@dataclass(frozen=True)
class Job:
    source: Source
    key: str

    @property
    def weight(self) -> int:
        return self.source.size_bytes + _FILE_WEIGHT


# What was made of a file, or why nothing could be.
Result = tuple[Job, Entry | str]


def why_failed(error: Exception) -> str:
    """A library's message may quote a prompt, so only our own are passed on."""
    if isinstance(error, Unreadable):
        return without_secrets(str(error))
    if isinstance(error, OSError):
        return cannot_open(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{Path(frame.filename).name}:{frame.lineno}"
    return (
        f"its reader stopped on something unforeseen ({type(error).__name__} at {place}):"
        " check that the file is in the folder for its format"
    )


def parse(jobs: list[Job], folder: Path) -> Iterator[Result]:
    """In any order."""
    to_read = []
    for job in jobs:
        if (found := _in_place(job)) is None:
            to_read.append(job)
        else:
            yield job, found
    with _progress(to_read) as done:
        for results in _run(to_read, folder):
            done.extend(job for job, _ in results)
            yield from results


def _in_place(job: Job) -> Entry | str | None:
    check = reader_of(job.source.folder).in_place
    try:
        found = check(job.source.path) if check else None
    except Exception as error:
        return why_failed(error)
    if found is None or found.row_count < FEW_ROWS:
        return None
    row_counts = {job.source.name: found.row_count}
    return Entry(job.key, row_counts, in_place=found, first_day=found.first_day)


def _read(job: Job, folder: Path) -> Entry | str:
    try:
        entry = read_file(job.source, folder, job.key)
        if signature(job.source.path.stat()) != job.source.signature:
            # It is being written to, so the rows are not those of the content that was hashed.
            entry.key = uuid.uuid4().hex
    except Exception as error:
        return why_failed(error)
    return entry


def _read_all(jobs: list[Job], folder: Path) -> list[Result]:
    return [(job, _read(job, folder)) for job in jobs]


def _tasks(jobs: list[Job]) -> Iterator[list[Job]]:
    """The largest files first, so that the workers end together, and small ones in bundles."""
    task: list[Job] = []
    weight = 0
    for job in sorted(jobs, key=lambda job: -job.weight):
        task.append(job)
        weight += job.weight
        if weight >= _TASK_WEIGHT:
            yield task
            task, weight = [], 0
    if task:
        yield task


def _run(jobs: list[Job], folder: Path) -> Iterator[list[Result]]:
    tasks = list(_tasks(jobs))
    if len(jobs) < 2 or sum(job.weight for job in jobs) < LEAST_FOR_WORKERS:
        yield from (_read_all(task, folder) for task in tasks)
        return
    # Unlike multiprocessing, loky neither forks dbt's threads nor imports dbt again.
    import loky  # type: ignore[import-untyped]

    count = min(loky.cpu_count(), _MOST_WORKERS, len(tasks))
    workers = loky.ProcessPoolExecutor(count, initializer=_use_one_core)
    try:
        for future in as_completed([workers.submit(_read_all, task, folder) for task in tasks]):
            yield future.result()
    finally:
        workers.shutdown(kill_workers=True)


def _use_one_core() -> None:
    pa.set_cpu_count(1)


@contextmanager
def _progress(jobs: list[Job]) -> Iterator[list[Job]]:
    """Prints a line now and then. The caller adds to the list as jobs are done."""
    done: list[Job] = []
    started = time.monotonic()
    is_over = threading.Event()

    def report() -> None:
        while not is_over.wait(PROGRESS_SECONDS):
            read, total = (sum(job.source.size_bytes for job in some) for some in (done, jobs))
            print(
                f"Reading files: {len(done):,} of {len(jobs):,} done,"
                f" {read / 1e6:,.0f} of {total / 1e6:,.0f} MB, {time.monotonic() - started:.0f} s",
                file=sys.stderr,
                flush=True,
            )

    threading.Thread(target=report, daemon=True).start()
    try:
        yield done
    finally:
        is_over.set()
