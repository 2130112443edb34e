"""A host's own copies of the ledger's seeds."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import yaml

from llm_ledger.scaffold.project import LEDGER, PROJECT_FILE, read_yaml, renew_parse


def seed_files(kind: str) -> dict[str, bytes]:
    """The files of `seeds/book` or `seeds/yours`, by name, as a host keeps them."""
    folder = LEDGER / "seeds" / kind
    properties = read_yaml(folder / f"_{kind}.yml")
    for seed in properties["seeds"]:
        del seed["config"]["alias"]
        seed["config"]["full_refresh"] = True
    note = "# Every column loads as text, so that nothing is rounded or retyped.\n"
    files = {path.name: path.read_bytes() for path in folder.glob("*.csv")}
    return files | {f"_{kind}.yml": (note + yaml.safe_dump(properties, sort_keys=False)).encode()}


def refresh_book(project: Path, refresh: Callable[[Path], str]) -> tuple[Path, str]:
    """Refresh the price book among the project's own seeds, out of reach of `dbt deps`.

    The first time, that is a copy of the shipped book. Returns its folder, and what changed.
    """
    settings = read_yaml(project / PROJECT_FILE)
    seed_paths = [project / path for path in settings.get("seed-paths") or ["seeds"]]
    for seeds in seed_paths:
        for prices in seeds.rglob("llm_list_prices.csv"):
            return prices.parent, refresh(prices.parent)
    book = seed_paths[0] / "llm_book"
    with tempfile.TemporaryDirectory() as draft:
        for name, content in seed_files("book").items():
            (Path(draft) / name).write_bytes(content)
        changes = refresh(Path(draft))
        book.mkdir(parents=True, exist_ok=True)
        for path in Path(draft).iterdir():
            shutil.move(path, book)
    renew_parse(project)
    return book, changes
