"""Users' names and paths, as DuckDB must be given them."""

import glob
from pathlib import Path


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def file_literal(path: Path) -> str:
    """Escaped, or `a[1].csv` would be taken as a pattern and read `a1.csv`."""
    return literal(glob.escape(path.absolute().as_posix()))


def can_name(path: Path) -> bool:
    """Whether DuckDB can open the path. It takes UTF-8 only, and a backslash as a separator."""
    text = path.absolute().as_posix()
    return text.isprintable() and "\\" not in text
