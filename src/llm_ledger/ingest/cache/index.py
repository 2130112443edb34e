"""The folder of parsed files, and the index of what it holds."""

import atexit
import os
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from hashlib import file_digest
from pathlib import Path
from urllib.parse import quote

import duckdb
import msgspec
import pyarrow as pa
import xxhash

from llm_ledger.ingest.formats.replies import Page
from llm_ledger.ingest.reader import InPlace, Notice
from llm_ledger.ingest.walk import Source

_INDEX = "index.json"
# File times tick as slowly as this, so a younger file could change again and look the same.
_SETTLED_NS = 2 * 10**9


class Entry(msgspec.Struct, omit_defaults=True):
    """What was made of one file, or of several together."""

    key: str
    row_counts: dict[str, int] = {}
    notices: dict[str, list[Notice]] = {}
    # In the cache. There is none for no rows, or for a file that is read in place.
    file_name: str = ""
    size_bytes: int = 0
    filled_columns: list[str] = []
    only_clock: str | None = None
    in_place: InPlace | None = None
    # Of its earliest call, in days since 1970. None if any row has no time.
    first_day: int | None = None
    pages: list[Page] = []
    is_all_rejected: bool = False

    @property
    def row_count(self) -> int:
        return sum(self.row_counts.values())


class _Index(msgspec.Struct):
    code: str
    entries: dict[str, Entry] = {}
    digests: dict[str, tuple[tuple[int, ...], str]] = {}


@cache
def _code_digest() -> str:
    """Changes with any code that could change what is made of a file."""
    digest = xxhash.xxh3_128(
        f"{pa.__version__} {duckdb.__version__} {msgspec.__version__}".encode()
    )
    for module in _reading_code():
        digest.update(module.read_bytes())
    return digest.hexdigest()


def _reading_code() -> list[Path]:
    """All of `ingest/`, which imports nothing else of the package but `schema.py`."""
    ingest = Path(__file__).parents[1]
    return [*sorted([*ingest.rglob("*.py"), *ingest.rglob("*.sql")]), ingest.with_name("schema.py")]


def key_of(*parts: str) -> str:
    return xxhash.xxh3_128_hexdigest("\0".join([_code_digest(), *parts]).encode())


def content_digest(source: Source) -> str | OSError:
    try:
        with source.path.open("rb") as file:
            return file_digest(file, xxhash.xxh3_128).hexdigest()
    except OSError as error:
        return error


def cache_folder(session: duckdb.DuckDBPyConnection, database: str, name: str) -> Path:
    """Beside the database's file, with a subfolder for each ledger in it."""
    found = session.execute(
        "select path from duckdb_databases() where lower(database_name) = lower(?)", [database]
    ).fetchall()
    if found and found[0][0] and Path(found[0][0]).is_file():
        return Path(f"{found[0][0]}.cache").absolute() / quote(name, safe="")
    folder = tempfile.mkdtemp(prefix="llm-ledger-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


class Cache:
    """Entries by key. `prune` drops those that this build has not asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        self._index = _Index(_code_digest())
        with suppress(FileNotFoundError, msgspec.DecodeError):
            found = msgspec.json.decode((folder / _INDEX).read_bytes(), type=_Index)
            if found.code == self._index.code:
                self._index = found
        self._sizes = {file.name: file.stat().st_size for file in os.scandir(folder)}
        self._used: set[str] = set()

    def digests(self, sources: list[Source]) -> dict[str, str | OSError]:
        """Each file's digest. One that has not been touched since it was hashed is not read."""
        settled_before = time.time_ns() - _SETTLED_NS
        digests: dict[str, str | OSError] = {}
        for source in sources:
            signature, digest = self._index.digests.get(source.name, ((), ""))
            # Windows keeps no change time.
            if signature == source.signature and os.name == "posix":
                digests[source.name] = digest
        touched = [source for source in sources if source.name not in digests]
        with ThreadPoolExecutor(pa.cpu_count()) as threads:
            for source, found in zip(touched, threads.map(content_digest, touched), strict=True):
                digests[source.name] = found
        self._index.digests = {
            source.name: (source.signature, known)
            for source in sources
            if isinstance(known := digests[source.name], str)
            and source.signature[-1] < settled_before
        }
        return digests

    def get(self, key: str) -> Entry | None:
        entry = self._index.entries.get(key)
        if entry is None or entry.size_bytes != self._sizes.get(entry.file_name, 0):
            return None
        self._used.add(key)
        return entry

    def put(self, entry: Entry) -> None:
        self._index.entries[entry.key] = entry
        self._used.add(entry.key)

    def save(self) -> None:
        unfinished = self.folder / f"{_INDEX}.tmp"
        unfinished.write_bytes(msgspec.json.encode(self._index))
        unfinished.replace(self.folder / _INDEX)

    def prune(self) -> None:
        self._index.entries = {key: self._index.entries[key] for key in sorted(self._used)}
        self.save()
        kept = {_INDEX, *(entry.file_name for entry in self._index.entries.values())}
        for file in self.folder.iterdir():
            if file.name not in kept:
                shutil.rmtree(file) if file.is_dir() else file.unlink()
