from functools import partial

import pytest
from engines import PostgresLedger, SparkLedger
from postgres_server import running_postgres

ENGINES = ("postgres", "spark")


def pytest_addoption(parser):
    parser.addoption("--engine", choices=ENGINES, default="postgres")


def pytest_collection_modifyitems(config, items):
    """A file that is named for an engine is for that one only."""
    others = tuple(f"test_{name}" for name in ENGINES if name != config.getoption("engine"))
    items[:] = [item for item in items if not item.path.name.startswith(others)]


@pytest.fixture(scope="session")
def new_ledger(request):
    """Makes a scratch ledger on the chosen engine, from a folder and the folder of its tables."""
    if request.config.getoption("engine") == "spark":
        yield SparkLedger
    else:
        with running_postgres() as server:
            yield partial(PostgresLedger, server=server)
