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

from llm_ledger import readers
from llm_ledger.files.streams import is_clutter
from llm_ledger.readers import Reader

# Written by `close_month`, and read with the closed months.
_CLOSED = "closed"


@dataclass(frozen=True)
class Source:
    """A file in the data folder, or what stands in the way of one."""

    path: Path
    name: str
    size_bytes: int = 0
    # Changes whenever the content does: no program can set a file's change time back.
    signature: tuple[int, ...] = ()
    problem: str | None = None

    @property
    def folder(self) -> str | None:
        folder, is_inside, _ = self.name.partition("/")
        return folder.lower() if is_inside else None


def signature(status: os.stat_result) -> tuple[int, ...]:
    return status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def cannot_open(error: OSError) -> str:
    return f"it cannot be opened: {error.strerror or type(error).__name__}"


@cache
def _module_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(readers.__path__)]


@cache
def _find_reader(folder: str | None) -> Reader | None:
    if folder not in _module_names():
        return None
    return getattr(importlib.import_module(f"{readers.__name__}.{folder}"), "READER", None)


def reader_of(folder: str | None) -> Reader:
    """For the folder of a source that has no problem."""
    reader = _find_reader(folder)
    assert reader is not None
    return reader


@cache
def _why_unread(folder: str | None) -> str:
    folders = [name for name in _module_names() if _find_reader(name)]
    likely = difflib.get_close_matches(folder or "", folders, n=1)
    place = f"a folder named {folder}" if folder else "files outside the subfolders"
    hint = f" (is {likely[0]} meant?)" if likely else ""
    return f"nothing reads {place}{hint}: move it out, or into one of {', '.join(folders)}"


def walk(data_dir: Path) -> list[Source]:
    """Every file but clutter and closed months, by name."""
    return sorted(_walk(data_dir, "", {data_dir.resolve()}), key=lambda source: source.name)


def _walk(folder: Path, prefix: str, ancestors: set[Path]) -> Iterator[Source]:
    try:
        paths = list(folder.iterdir())
    except OSError as error:
        yield Source(folder, prefix or str(folder), problem=cannot_open(error))
        return
    for path in paths:
        name = prefix + os.fsencode(path.name).decode(errors="backslashreplace")
        if is_clutter(path.name) or name == _CLOSED:
            continue
        try:
            status = path.stat()
        except OSError as error:
            yield Source(path, name, problem=cannot_open(error))
            continue
        if stat.S_ISDIR(status.st_mode):
            # A link to a folder above it adds no file.
            if (target := path.resolve()) not in ancestors:
                yield from _walk(path, f"{name}/", ancestors | {target})
            continue
        source = Source(path, name, status.st_size, signature(status))
        if not stat.S_ISREG(status.st_mode):
            source = replace(source, problem="it is not an ordinary file: remove it")
        elif _find_reader(source.folder) is None:
            source = replace(source, problem=_why_unread(source.folder))
        yield source
