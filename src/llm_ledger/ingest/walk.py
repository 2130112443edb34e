"""Which files a data folder holds, and which reader each goes to."""

import difflib
import importlib
import os
import pkgutil
import stat
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from llm_ledger.ingest.bills import readers as bill_readers
from llm_ledger.ingest.formats import clutter
from llm_ledger.ingest.logs import readers as log_readers
from llm_ledger.ingest.reader import Reader

# Written by `close_month`, and read with the closed months.
_CLOSED = "closed/"


@dataclass(frozen=True)
class Source:
    """A file in the data folder, or what stands in the way of one."""

    path: Path
    name: str
    size_bytes: int = 0
    # Changes whenever the content does: no program can set a file's change time back.
    signature: tuple[int, ...] = ()
    problem: str | None = None
    # What it is, if it is no input.
    passed_over: str | None = None

    @property
    def folder(self) -> str | None:
        folder, is_inside, _ = self.name.partition("/")
        return folder.lower() if is_inside else None


def signature(status: os.stat_result) -> tuple[int, ...]:
    return status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def cannot_open(error: OSError) -> str:
    return f"it cannot be opened: {error.strerror or type(error).__name__}"


@cache
def _reader_modules() -> dict[str, str]:
    """By folder. Only those of the folders in use are imported."""
    return {
        module.name: f"{package.__name__}.{module.name}"
        for package in (log_readers, bill_readers)
        for module in pkgutil.iter_modules(package.__path__)
    }


@cache
def _find_reader(folder: str | None) -> Reader | None:
    module = _reader_modules().get(folder or "")
    return importlib.import_module(module).READER if module else None


def reader_of(folder: str | None) -> Reader:
    """For the folder of a source that has no problem."""
    reader = _find_reader(folder)
    assert reader is not None
    return reader


def folders() -> list[str]:
    """Those that have a reader."""
    return sorted(_reader_modules())


@cache
def _why_unread(folder: str | None) -> str:
    likely = difflib.get_close_matches(folder or "", folders(), n=1)
    place = f"a folder named {folder}" if folder else "files outside the subfolders"
    hint = f" (is {likely[0]} meant?)" if likely else ""
    return f"nothing reads {place}{hint}: move it out, or into one of {', '.join(folders())}"


def walk(data_dir: Path) -> list[Source]:
    """Every file, by name. A folder of clutter stands for all that it holds."""
    return sorted(_walk(data_dir, "", {data_dir.resolve()}), key=lambda source: source.name)


def _walk(folder: Path, prefix: str, ancestors: set[Path]) -> Iterator[Source]:
    try:
        paths = list(folder.iterdir())
    except OSError as error:
        yield _unless_passed_over(Source(folder, prefix or str(folder), problem=cannot_open(error)))
        return
    for path in paths:
        name = prefix + os.fsencode(path.name).decode(errors="backslashreplace")
        try:
            status = path.stat()
        except OSError as error:
            yield _unless_passed_over(Source(path, name, problem=cannot_open(error)))
            continue
        if not stat.S_ISDIR(status.st_mode):
            yield _unless_passed_over(_file(path, name, status))
        elif what := clutter.clutter(f"{name}/"):
            yield Source(path, f"{name}/", passed_over=what)
        elif (target := path.resolve()) in ancestors:
            yield Source(path, f"{name}/", passed_over="a link to a folder above it")
        else:
            yield from _walk(path, f"{name}/", ancestors | {target})


def _file(path: Path, name: str, status: os.stat_result) -> Source:
    source = Source(path, name, status.st_size, signature(status))
    if not stat.S_ISREG(status.st_mode):
        return replace(source, problem="it is not an ordinary file: remove it")
    if _find_reader(source.folder) is None:
        return replace(source, problem=_why_unread(source.folder))
    return source


def _unless_passed_over(source: Source) -> Source:
    what = clutter.clutter(source.name)
    if not what and source.name.startswith(_CLOSED):
        what = "in the closed months, which are read by their own lists of files"
    if not what and (reader := _find_reader(source.folder)):
        what = reader.side_file(source.name.partition("/")[2])
    return Source(source.path, source.name, passed_over=what) if what else source
