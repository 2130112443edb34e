"""The output folder: what our files are called, and how they are written and removed."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date
from hashlib import sha256
from pathlib import Path

INDEX = "index.html"
RULES = "rules.html"
# The names that a build may remove from reports/. Any other file there is the user's.
DATED_FILE = re.compile(
    r"monthly-\d{4}-\d\d\.(html|xlsx)|weekly-\d{4}-\d\d-\d\d\.html|chargeback-\d{4}-\d\d\.html"
    r"|journal-\d{4}-\d\d\.csv|statements/\d{4}-\d\d-[\w-]*-[0-9a-f]{12}\.html"
)


def statement_name(month: date, team: str) -> str:
    """A name that is safe on any file system. The hash keeps `R&D`, `r/d` and `R D` apart."""
    readable = re.sub(r"\W+", "-", team.lower())[:40].strip("-")
    return f"statements/{month:%Y-%m}-{readable}-{sha256(team.encode()).hexdigest()[:12]}.html"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft that takes the file's place in one step, so no reader sees half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write(path: Path, content: bytes) -> None:
    """Leave an unchanged file alone: someone may have it open, or a sync tool may watch it."""
    if not (path.is_file() and path.read_bytes() == content):
        with replacing(path) as draft:
            draft.write_bytes(content)


def remove_outdated(reports: Path, current: Collection[str]) -> None:
    for path in [*reports.glob("*"), *reports.glob("statements/*")]:
        name = path.relative_to(reports).as_posix()
        if name not in current and DATED_FILE.fullmatch(name):
            path.unlink()
