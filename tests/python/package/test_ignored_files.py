"""A file that git ignores works on its author's machine, and is missing from every clone."""

import subprocess

import pytest
from ledger import ROOT

SOURCES = (".ci", "analyses", "benchmarks", "docs", "examples", "macros", "models", "sample")
SOURCES += ("seeds", "src", "tests")


def hidden_sources(root, scratch):
    """The source files that git ignores, and those that it would if they were written.

    A clone lacks the ignored files, so each name in a rule is also tried in each folder.
    """
    found = [path for name in SOURCES for path in (root / name, *(root / name).rglob("*"))]
    found = [path for path in found if "__pycache__" not in path.parts]
    rule_files = [root / ".gitignore", *(path for path in found if path.name == ".gitignore")]
    names = {"new"} | {
        rule.strip("/").replace("**", "*").replace("*", "new")
        for file in rule_files
        for rule in file.read_text().splitlines()
        if rule and not rule.startswith(("#", "!", "__pycache__"))
    }
    paths = [path for path in found if path.is_file()]
    for folder in (path for path in found if path.is_dir()):
        paths += [path for name in names for path in (folder / name, folder / name / "new.py")]
        paths += [root / name / "new.py" for name in names if name.split("/")[0] in SOURCES]

    # An empty repository of its own leaves out this machine's rules, and what is already tracked.
    subprocess.run(["git", "init", "--quiet", "--template=", scratch], check=True)
    git = ["git", "-c", "core.excludesFile=", f"--git-dir={scratch}/.git", f"--work-tree={root}"]
    result = subprocess.run(
        [*git, "check-ignore", "--stdin"],
        input="\n".join({path.relative_to(root).as_posix() for path in paths}),
        cwd=root,
        capture_output=True,
        text=True,
    )
    assert result.returncode in (0, 1), result.stderr
    return sorted(result.stdout.splitlines())


def test_git_ignores_no_source_or_test_file(tmp_path):
    assert hidden_sources(ROOT, tmp_path) == []


@pytest.mark.parametrize(
    ("rule", "hidden"),
    [
        ("logs/", "tests/logs/new.py"),
        ("*.jsonl", "tests/new.jsonl"),
        ("/tests/logs/", "tests/logs/new.py"),
        ("test_[a-z].py", "tests/test_a.py"),
    ],
)
def test_a_loose_rule_is_found_though_its_files_are_absent(tmp_path, rule, hidden):
    clone = tmp_path / "clone"
    (clone / "tests").mkdir(parents=True)
    (clone / "tests" / "test_a.py").touch()
    (clone / ".gitignore").write_text(f"/logs/\n{rule}\n")
    assert hidden in hidden_sources(clone, tmp_path / "scratch")
