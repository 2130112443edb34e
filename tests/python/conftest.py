import json

import pytest
from ledger import Ledger


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The bundled sample, built once for each test process."""
    ledger = Ledger(tmp_path_factory.mktemp("sample"), llm_data_dir=None)
    ledger.printed = ledger.dbt("build")
    return ledger


@pytest.fixture(scope="session")
def manifest(sample):
    return json.loads((sample.project / "target/manifest.json").read_bytes())
