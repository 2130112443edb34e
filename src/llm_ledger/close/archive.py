"""What closed/ holds, and whether it is as it was written. docs/closing.md has the layout."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from llm_ledger.close.checksums import Checksums, sha256
from llm_ledger.ingest.formats.clutter import clutter

FORMAT_VERSION = 1
INDEX = "index.csv"
SEAL = "SHA256SUMS"
HEADER = "close.json"
REOPENED = "reopened"
_REQUIRED = (HEADER, "months.parquet", "journal.parquet", "parts.parquet")
_MONTH = re.compile(r"\d{4}-\d{2}")
_SEAL_LINE = re.compile(r"([0-9a-f]{64})  ((?:\w+/)*\w[\w.-]*)\n")
_RESTORE = "Restore it from a backup: closed months cannot be rebuilt."


class Damaged(Exception):
    """A file of the archive, by its path in closed/, and what is wrong with it."""

    def __init__(self, name: str, detail: str) -> None:
        super().__init__(f"{name}: {detail}")
        self.name, self.detail = name, detail


class _Version(msgspec.Struct):
    format_version: int


class _Header(_Version):
    previous_close: str | None
    previous_seal: str | None


@dataclass(frozen=True)
class Close:
    """One run of close_month. `seal` is the checksum of its list of checksums."""

    name: str
    seal: str
    files: dict[str, Path]


def read_seals(folder: Path) -> dict[str, str]:
    """Each close's seal by its name, oldest first. A folder with no seal is no close."""
    with _reading(folder):
        names = _month_folders(folder)
        sealed = [name for name in names if (folder / name / SEAL).exists()]
        for name in sealed:
            _refuse_newer(folder / name)
        seals = {name: sha256(folder / name / SEAL) for name in sealed}
        if names or (folder / INDEX).exists():
            _check_index(folder, seals)
    return seals


def read_closes(folder: Path, checksums: Checksums) -> list[Close]:
    """The sealed closes, oldest first, with every file checked."""
    closes: list[Close] = []
    with _reading(folder):
        for name, seal in read_seals(folder).items():
            close = Close(name, seal, _checked_files(folder / name, checksums))
            _check_follows(close, closes[-1] if closes else None)
            closes.append(close)
    return closes


def reopened_seals(folder: Path) -> set[str]:
    with _reading(folder):
        return {sha256(path) for path in folder.glob(f"{REOPENED}/*/{SEAL}")}


def index_lines(seals: dict[str, str]) -> list[str]:
    return ["close,seal", *(f"{name},{seal}" for name, seal in seals.items())]


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        path = Path(error.filename or folder).relative_to(folder).as_posix()
        raise Damaged(path, f"It cannot be read: {error.strerror}. {_RESTORE}") from error


def _month_folders(folder: Path) -> list[str]:
    names = sorted(path.name for path in folder.iterdir()) if folder.exists() else []
    for name in names:
        is_ours = _MONTH.fullmatch(name) or name in (INDEX, f"tmp_{INDEX}", REOPENED)
        # Backup tools and auditors leave their own files here, which must not lock the books.
        is_aside = name.lower().startswith((".", "readme")) or clutter(name) or clutter(f"{name}/")
        if not (is_ours or is_aside):
            raise Damaged(name, "close_month did not write it, and nothing reads it. Move it out.")
    return list(filter(_MONTH.fullmatch, names))


def _refuse_newer(folder: Path) -> None:
    # A header that cannot be read fails its checksum, which says more.
    with suppress(FileNotFoundError, ValueError, msgspec.DecodeError):
        header = msgspec.json.decode((folder / HEADER).read_bytes(), type=_Version)
        if header.format_version > FORMAT_VERSION:
            raise Damaged(
                f"{folder.name}/{HEADER}",
                f"It is of format {header.format_version}, newer than the {FORMAT_VERSION} that"
                " this release reads. Upgrade llm_ledger.",
            )


def _check_index(folder: Path, seals: dict[str, str]) -> None:
    """The index is written after the seal, so it may lack the last closes, and nothing else."""
    text = (folder / INDEX).read_text("utf-8-sig", "replace")
    # An editor may have changed the line endings, or added or dropped one.
    lines = text.split()
    if lines and lines == index_lines(seals)[: len(lines)]:
        return
    for name, seal in re.findall(r"^(\d{4}-\d{2}),([0-9a-f]{64})$", text, re.MULTILINE):
        if name not in seals:
            raise Damaged(f"{name}/{SEAL}", f"It is missing, but {INDEX} lists it. {_RESTORE}")
        if seal != seals[name]:
            raise Damaged(f"{name}/{SEAL}", f"It or {INDEX} has been changed. {_RESTORE}")
    raise Damaged(INDEX, f"It has been changed or cut short. {_RESTORE}")


def _checked_files(folder: Path, checksums: Checksums) -> dict[str, Path]:
    lines = (folder / SEAL).read_text("utf-8", "replace").splitlines(keepends=True)
    listed = {entry[2]: entry[1] for line in lines if (entry := _SEAL_LINE.fullmatch(line))}
    if len(listed) < len(lines) or not listed.keys() >= set(_REQUIRED):
        raise Damaged(f"{folder.name}/{SEAL}", f"It has been changed or cut short. {_RESTORE}")
    for name, checksum in listed.items():
        if checksums.of(folder / name) != checksum:
            raise Damaged(
                f"{folder.name}/{name}",
                f"It has been changed or cut short: its checksum is not that in {SEAL}. {_RESTORE}",
            )
    return {name: folder / name for name in listed}


def _check_follows(close: Close, previous: Close | None) -> None:
    header = msgspec.json.decode(close.files[HEADER].read_bytes(), type=_Header)
    if header.previous_seal != (previous.seal if previous else None):
        raise Damaged(
            f"{close.name}/{HEADER}",
            f"It follows {header.previous_close or 'no other close'}, but what comes before it"
            f" here is missing, changed or from other books. {_RESTORE}",
        )
