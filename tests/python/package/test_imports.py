"""The Python package's imports run one way. One inside a function counts as any other."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import llm_ledger

PACKAGE = Path(llm_ledger.__file__).parent
SHARED_BY_READERS = {"schema", *(f"ingest.{name}" for name in ("privacy", "reader", "sql"))}
# All that each of these parts may import, besides itself.
MAY_IMPORT = {
    "schema": set(),
    # The file cache's key holds the code of these two only.
    "ingest": {"schema"},
    "ingest.formats": SHARED_BY_READERS,
    "ingest.logs": SHARED_BY_READERS | {"ingest.formats", "ingest.queries"},
    "ingest.bills": SHARED_BY_READERS | {"ingest.formats", "ingest.queries"},
    "price_book": {"schema"},
}


def name_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts)


def names_imported_by(path):
    package = ".".join(path.parent.relative_to(PACKAGE.parent).parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.fixture(scope="module")
def imports():
    """Pairs of modules, such as `("cli", "close.__init__")`."""
    paths = {name_of(path): path for path in PACKAGE.rglob("*.py")}

    def module_of(name):
        name = name.removeprefix("llm_ledger.")
        owner = name.rpartition(".")[0]
        candidates = (name, f"{name}.__init__", owner, f"{owner}.__init__", "__init__")
        return next(filter(paths.__contains__, candidates))

    return {
        (importer, module_of(name))
        for importer, path in paths.items()
        for name in names_imported_by(path)
        if name.startswith("llm_ledger.")
    }


def is_within(module, part):
    return f"{module}.".startswith(f"{part}.")


def test_no_modules_or_packages_import_each_other_in_a_circle(imports):
    """Each import is drawn between the two siblings that hold its ends."""
    needs = defaultdict(set)
    for pair in imports:
        importer, imported = (module.split(".") for module in pair)
        depth = next(n for n in range(1, len(importer) + 1) if importer[:n] != imported[:n])
        needs[".".join(importer[:depth])].add(".".join(imported[:depth]))
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("schema") < order.index("ingest") < order.index("cli")


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_a_part_imports_only_what_lies_beneath_it(imports, part):
    allowed = {part, *MAY_IMPORT[part]}
    assert [
        (importer, imported)
        for importer, imported in sorted(imports)
        if is_within(importer, part) and not any(is_within(imported, other) for other in allowed)
    ] == []
