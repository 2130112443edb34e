"""SHA-256 of the archive's files, without reading years of untouched ones on every build."""

import hashlib
import os
import time
from pathlib import Path

# File times tick as slowly as this, so a younger file could change again and look the same.
_SETTLED_NS = 2 * 10**9


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Checksums:
    """`known` and `found` give the checksum of a file as it stood at one moment."""

    def __init__(self, known: dict[str, str]) -> None:
        self._known = known
        self.found: dict[str, str] = {}

    def of(self, path: Path) -> str:
        status = path.stat()
        # No program can set a file's change time back. Windows keeps none.
        state = f"{path} {status.st_size} {status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns}"
        can_tell = os.name == "posix" and status.st_ctime_ns < time.time_ns() - _SETTLED_NS
        checksum = self._known.get(state)
        if checksum is None:
            checksum = sha256(path)
        if can_tell:
            self.found[state] = checksum
        return checksum
