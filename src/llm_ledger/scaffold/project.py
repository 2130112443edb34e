"""Where the ledger's dbt project is, and how a user's project gets at it."""

import json
import shutil
from itertools import chain
from pathlib import Path
from typing import Any

import yaml

PROJECT_FILE = "dbt_project.yml"
_PACKAGE = Path(__file__).resolve().parents[1]
# Inside the package in a wheel, and around it in a checkout.
LEDGER = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parents[1]
# What packages.yml names, so that it holds no path of one machine.
_LINK = ".llm_ledger"


class ProjectError(Exception):
    """A command cannot be run where it was given. The message says what to do."""


def find_project(start: Path) -> Path:
    start = start.resolve()
    for folder in (start, *start.parents):
        if (folder / PROJECT_FILE).is_file():
            return folder
    raise ProjectError(
        f"there is no {PROJECT_FILE} in {start} or above it. Go to your project, or make one "
        "with `llm-ledger init books`."
    )


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        found = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise ProjectError(f"{path} is not valid YAML: {error}") from None
    return found if isinstance(found, dict) else {}


def was_made_by_init(project: Path) -> bool:
    packages = project / "packages.yml"
    return packages.is_file() and {"local": _LINK} in (read_yaml(packages).get("packages") or [])


def link_ledger(project: Path) -> None:
    """Do what `dbt deps` would, with the installed ledger. A link follows upgrades by itself."""
    packages = read_yaml(project / PROJECT_FILE).get("packages-install-path", "dbt_packages")
    for link in (project / _LINK, project / packages / "llm_ledger"):
        if link.resolve() == LEDGER:
            continue
        if link.is_symlink():
            link.unlink()
        elif link.exists():
            shutil.rmtree(link)
        link.parent.mkdir(parents=True, exist_ok=True)
        try:
            link.symlink_to(LEDGER, target_is_directory=True)
        except OSError:  # Windows lets few users make links
            shutil.copytree(LEDGER, link, ignore=shutil.ignore_patterns(".*"))


def renew_parse(project: Path) -> None:
    """Drop a host's cached parse if the project has moved, or has other seeds or models.

    dbt notices neither the move, nor that a new file takes the place of one of the package's.
    """
    settings = read_yaml(project / PROJECT_FILE)
    if settings.get("name") == "llm_ledger":
        return
    folders = settings.get("seed-paths") or ["seeds"], settings.get("model-paths") or ["models"]
    files = [path for folder in chain(*folders) for path in (project / folder).rglob("*")]
    layout = json.dumps([str(project), *sorted(map(str, files))])
    target = project / settings.get("target-path", "target")
    parsed = target / "llm_ledger_layout.json"
    if not parsed.is_file() or parsed.read_text("utf-8") != layout:
        (target / "partial_parse.msgpack").unlink(missing_ok=True)
        target.mkdir(parents=True, exist_ok=True)
        parsed.write_text(layout, "utf-8")
