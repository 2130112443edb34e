import gzip
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
SAMPLE = ROOT / "sample"


def lines_by_file(folder):
    """Two versions of zlib pack the same rows into different bytes, so unpack them."""
    found = {}
    for path in folder.rglob("*.csv*"):
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
            found[path.relative_to(folder)] = file.readlines()
    return found


def test_regenerating_gives_the_committed_rows(tmp_path):
    subprocess.run([sys.executable, SAMPLE / "generate.py", tmp_path], check=True)
    fresh, committed = lines_by_file(tmp_path), lines_by_file(SAMPLE / "data")
    assert {path.parts[0] for path in committed} == {"bills", "calls", "costs", "outcomes"}
    assert fresh.keys() == committed.keys()
    assert [path for path in fresh if fresh[path] != committed[path]] == []


@pytest.mark.parametrize("rules", sorted(SAMPLE.glob("rules/*.csv")), ids=lambda path: path.stem)
def test_rules_have_the_header_of_the_seed_that_they_stand_in_for(rules):
    seed = ROOT / "seeds/yours" / rules.name.removeprefix("sample_")
    assert rules.read_text().splitlines()[0] == seed.read_text().splitlines()[0]
