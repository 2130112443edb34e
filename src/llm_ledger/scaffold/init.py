"""`llm-ledger init`: a dbt project with nothing in it but the user's own files."""

from pathlib import Path

from llm_ledger.ingest.walk import folders
from llm_ledger.scaffold.project import (
    LEDGER,
    PROJECT_FILE,
    ProjectError,
    link_ledger,
    was_made_by_init,
)
from llm_ledger.scaffold.seeds import seed_files

_TEMPLATE = Path(__file__).with_name("template")


def init(project: Path) -> list[str]:
    """Write the files that `project` lacks, and return their names. None is ever replaced."""
    for name in (PROJECT_FILE, "packages.yml"):
        if (project / name).exists() and not was_made_by_init(project):
            raise ProjectError(
                f"{project} already has a {name}. Add llm_ledger to that project as a dbt package, "
                "or name a new folder."
            )
    files = {
        **{name: (_TEMPLATE / name).read_bytes() for name in ("packages.yml", PROJECT_FILE)},
        "macros/llm_seeds.sql": (_TEMPLATE / "llm_seeds.sql").read_bytes(),
        "profiles.yml": (LEDGER / "profiles.yml").read_bytes(),
        **{f"seeds/{name}": content for name, content in seed_files("yours").items()},
    }
    # A seed may have been moved to a subfolder, and dbt refuses two of one name.
    moved = {f"seeds/{path.name}" for path in (project / "seeds").rglob("*")}
    written = sorted(name for name in files if name not in moved and not (project / name).exists())
    for folder in ("macros", "seeds", *(f"data/{name}" for name in folders())):
        (project / folder).mkdir(parents=True, exist_ok=True)
    for name in written:
        (project / name).write_bytes(files[name])
    _ignore_logs(project / ".gitignore")
    link_ledger(project)
    return written


def _ignore_logs(gitignore: Path) -> None:
    """A new repository often has a .gitignore already, which would let the logs in."""
    ours = (_TEMPLATE / "gitignore").read_bytes()
    theirs = gitignore.read_bytes() if gitignore.exists() else b""
    if ours.splitlines()[0] not in theirs:
        with gitignore.open("ab") as file:
            file.write((b"\n" if theirs else b"") + ours)
