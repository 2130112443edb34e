import runpy
from types import SimpleNamespace

import pytest
from ledger import ROOT


@pytest.fixture(scope="session")
def accuracy():
    return SimpleNamespace(**runpy.run_path(str(ROOT / "benchmarks/accuracy.py")))


@pytest.fixture(scope="session")
def models(sample, accuracy):
    """The SQL that built the sample, ready to run on other tables."""
    return accuracy.Models(sample.project / "target")
