"""A file's bytes, out of the gzip or zip that holds them."""

import codecs
import gzip
import io
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias

from llm_ledger.ingest.formats.clutter import clutter
from llm_ledger.ingest.reader import Unreadable

Stream: TypeAlias = "io.BufferedReader[Any]"

_GZIP = b"\x1f\x8b"

MAX_ROW_BYTES = 128 * 2**20
ROW_TOO_LARGE = f"a row is larger than {MAX_ROW_BYTES // 2**20} MiB: split it or drop its text"
NOT_UTF8 = "its encoding is not UTF-8: save it again as UTF-8 (in Excel, as CSV UTF-8)"


@contextmanager
def open_bytes(path: Path) -> Iterator[Stream]:
    """The content of a file, gzipped or not, from after its byte-order mark."""
    try:
        with io.BufferedReader(io.FileIO(path), 2**16) as file:
            is_gzip = file.peek(2).startswith(_GZIP)
            stream = io.BufferedReader(gzip.GzipFile(fileobj=file), 2**16) if is_gzip else file
            if stream.peek(3).startswith(codecs.BOM_UTF8):
                stream.read(3)
            yield stream
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Unreadable("the gzip is damaged or cut short: copy it again") from None
    except UnicodeDecodeError:
        raise Unreadable(NOT_UTF8) from None


def is_gzipped(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == _GZIP


@contextmanager
def open_seekable(path: Path) -> Iterator[IO[bytes]]:
    """The content of a file in a format that is read from its end."""
    with open_bytes(path) as stream:
        if not is_gzipped(path):
            yield stream
            return
        with tempfile.TemporaryFile() as unpacked:
            shutil.copyfileobj(stream, unpacked)
            yield unpacked


def zip_members(path: Path, wants: Callable[[bytes], object] | None = None) -> Iterator[Path]:
    """Each file in a `.zip`, under its own name and until the next is asked for; else the file.

    `wants` gets a member's first bytes, and saves unpacking one that is of no use.
    """
    if path.suffix.lower() != ".zip":
        yield path
        return
    try:
        with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as folder:
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                if member.is_dir() or clutter(member.filename):
                    continue
                if member.flag_bits & 1:
                    raise Unreadable("the zip has a password: unpack it")
                if wants:
                    with archive.open(member) as packed:
                        head = packed.read(2**16).removeprefix(codecs.BOM_UTF8)
                    if not (head.startswith(_GZIP) or wants(head)):
                        continue
                extracted = Path(archive.extract(member, folder))
                yield extracted
                extracted.unlink()
    except (zipfile.BadZipFile, zlib.error, NotImplementedError):
        raise Unreadable("the zip is damaged or cut short: download it again") from None
