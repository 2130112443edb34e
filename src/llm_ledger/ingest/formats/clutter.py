"""The files and folders that are known, by their whole names, to hold no input."""

import re


def _any_case(*names: str) -> str:
    return f"(?i:{'|'.join(names)})"


def _hidden(names: str) -> str:
    return rf"\.(?:{'|'.join(names.split())})"


# Six random letters and digits. Needing a capital spares `.202608` and `.backup`.
_RSYNC_END = "|".join(f"[a-z0-9]{{{n}}}[A-Z][A-Za-z0-9]{{{5 - n}}}" for n in range(6))

_FILES = {
    "a README": _any_case(
        r"readme(?:[._-][a-z]{2}(?:[_-][a-z]{2})?)?\.(?:txt|rst|adoc|html|pdf|docx)",
        r"readme[^/]*\.(?:md|markdown)",
        "readme",
    ),
    "a placeholder": _hidden("gitkeep keep placeholder empty"),
    "a tool's settings": _hidden(
        "git gitignore gitattributes gitmodules hgignore dockerignore dvcignore stignore"
        " editorconfig env envrc dropbox htaccess nobackup nomedia metadata_never_index"
    ),
    "a file manager's record": _any_case(
        _hidden(r"DS_Store localized directory _[^/]+"),
        r"(?:eh)?thumbs\.db|desktop\.ini|Icon\r|[^/]+:Zone\.Identifier",
    ),
    "a lock file": _any_case(
        r"~\$[^/]+\.(?:xls[xmb]?|csv|ods|docx?|pptx?)|\.~lock\.[^/]+#|\.#[^/]+|[^/]*\.lock"
    ),
    "an editor's swap file": r"\.[^/]+\.(?:sw[a-p]|kate-swp|un~)|#[^/]+#",
    "a marker or checksum of Spark's": (
        r"_SUCCESS|_(?:started|committed)_[0-9]+|_(?:common_)?metadata|\.[^/]+\.crc"
    ),
    "a copy that rsync has not finished": (
        rf"\.[^/]+\.(?:[ct]sv|jsonl?|ndjson|parquet|xlsx|gz|zip|log)\.(?:{_RSYNC_END})"
    ),
    "a deleted file that is still open": r"\.(?:nfs|fuse_hidden)[0-9a-f]{8,}",
}
_FOLDERS = {
    "a version control folder": _hidden("git hg svn jj dvc github"),
    "a tool's own folder": "__pycache__|"
    + _hidden("idea vscode venv obsidian stfolder (?:mypy|pytest|ruff)_cache"),
    "a system folder": _any_case(
        r"__MACOSX|@eaDir|lost\+found|System Volume Information",
        _hidden("AppleDouble Spotlight-V100 fseventsd TemporaryItems DocumentRevisions-V100"),
    ),
    "a folder of deleted files": r"\$RECYCLE\.BIN|\.Trash(?:es|-[0-9]+)?",
    # Reading these would add an earlier version of a file to the present one.
    "a tool's copies of other files": _hidden(
        r"ipynb_checkpoints stversions snapshot zfs dropbox\.cache rsync-partial ~tmp~"
        r" \.data \.[0-9]{4}(?:_[0-9]{2}){5}\.[0-9]+"
    ),
}
_WHAT = {
    **{f"(?:^|/)(?:{names})/": what for what, names in _FOLDERS.items()},
    **{f"(?:^|/)(?:{names})$": what for what, names in _FILES.items()},
}
# Found in the path of any clutter. DuckDB runs it too, so it keeps to RE2's syntax.
PATTERN = f"(?:^|/)(?:(?:{'|'.join(_FOLDERS.values())})/|(?:{'|'.join(_FILES.values())})$)"


def clutter(path: str) -> str | None:
    """What a path is, if it is clutter or lies in some. A folder's path ends in `/`."""
    if not re.search(PATTERN, path):
        return None
    return next(what for pattern, what in _WHAT.items() if re.search(pattern, path))
